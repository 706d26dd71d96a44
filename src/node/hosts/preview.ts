import { once } from 'node:events';
import { statSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import {
  createServer,
  type IncomingMessage,
  type RequestListener,
  type Server,
  type ServerResponse,
} from 'node:http';
import { join } from 'node:path';
import compression from 'compression';
import sirv from 'sirv';
import { CACHE_CONTROL } from '../../core/hosts/headers.ts';
import { patternRegex } from '../../core/hosts/pattern.ts';
import {
  answersPreflight,
  API_NOT_FOUND,
  type HostRules,
  NOT_FOUND_PAGE,
  type HostRoute,
  serverHeaders,
} from '../../core/hosts/rules.ts';
import { decodePath } from '../../core/text/urls.ts';

export const LOOPBACK = '127.0.0.1';

type Middleware = (request: IncomingMessage, response: ServerResponse, next: () => void) => void;

function isFolder(path: string): boolean {
  try {
    return statSync(path).isDirectory();
  } catch {
    return false;
  }
}

async function notFound(
  response: ServerResponse,
  folder: string,
  route?: HostRoute,
): Promise<void> {
  const body = route?.isApi
    ? API_NOT_FOUND
    : await readFile(join(folder, NOT_FOUND_PAGE)).catch(() => 'Not found');
  const type = route?.isApi ? 'application/json' : 'text/html; charset=utf-8';
  response.writeHead(404, { 'Content-Type': type, [CACHE_CONTROL]: 'no-cache' }).end(body);
}

function siteListener(folder: string, rules: HostRules): RequestListener {
  const { base } = rules;
  const matchers = rules.routes.map((route) => ({
    route,
    regex: RegExp(patternRegex(route.path)),
  }));
  // In `dev` mode sirv looks at the disk for each request, so a new build shows at once.
  const sendFile = sirv(folder, { dev: true, etag: true, extensions: ['html'] });

  return (request, response) => {
    const [target = '', query] = (request.url ?? '').split(/(\?.*)/);
    const path = decodePath(target);
    const route = matchers.find(({ regex }) => regex.test(path ?? ''))?.route;
    for (const [name, value] of Object.entries(serverHeaders(rules, route)))
      response.setHeader(name, value);
    const redirect = (to: string): void => {
      response.writeHead(302, { Location: to + (query ?? '') }).end();
    };
    const below = path?.startsWith(base) ? path.slice(base.length - 1) : undefined;

    if (request.method === 'OPTIONS' && route && answersPreflight(route)) {
      response.writeHead(204).end();
    } else if (request.method !== 'GET' && request.method !== 'HEAD') {
      response.writeHead(405, { Allow: 'GET, HEAD' }).end();
    } else if (below === undefined || below.startsWith('//')) {
      if (path === '/' || `${target}/` === base) redirect(base);
      else void notFound(response, folder);
    } else if (!route && !below.endsWith('/') && isFolder(join(folder, below))) {
      redirect(`${target}/`);
    } else {
      if (route?.contentType) response.setHeader('Content-Type', route.contentType);
      request.url = encodeURI(below);
      // sirv throws on a range that ends before it starts, and no file of the site needs ranges.
      delete request.headers.range;
      sendFile(request, response, () => void notFound(response, folder, route));
    }
  };
}

/** Serves a built site on loopback. It rejects with the system's error if the port cannot be had. */
export async function startPreview(
  folder: string,
  rules: HostRules,
  port: number,
): Promise<Server> {
  // Its types are written for Express, but it needs only Node's own request and response.
  const compress = compression() as Middleware;
  const listener = siteListener(folder, rules);
  const server = createServer((request, response) => {
    compress(request, response, () => {
      listener(request, response);
    });
  });
  await once(server.listen(port, LOOPBACK), 'listening');
  return server;
}
