import { createServer } from 'node:http';
import { createServer as createTlsServer } from 'node:https';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { lacksProgram } from '../../scripts/test-programs.mjs';
import { writeTree } from '../node/files.ts';
import { formatSiteMarker, SITE_MARKER } from '../node/site/marker.ts';
import { loadSite } from '../node/site/site.ts';
import { generatedFiles } from '../node/site/static-files.ts';
import { runCli, runJson } from '../testing/cli.ts';
import { entry } from '../testing/entries.ts';
import { governedCatalog, writeGoverned } from '../testing/governed-site.ts';
import { listen } from '../testing/loopback.ts';
import { selfSigned } from '../testing/mcp-servers.ts';
import { serveWithNginx } from '../testing/nginx.ts';
import { catalogOf, OPENHANDS_CATALOG, scratchFolder } from '../testing/places.ts';
import { serveSite } from '../testing/serve.ts';

const CARD = '/.well-known/mcp/acme/server-card.json';
const CATALOG = '/.well-known/ai-catalog.json';

// verify reads no page but the first, so this site needs no build.
let catalog, site, origin;
beforeAll(async () => {
  catalog = catalogOf(['acme', 'two', 'three'].map((id) => entry({ id })));
  const loaded = loadSite({ catalog });
  const marker = formatSiteMarker(loaded.directory.settings);
  site = scratchFolder({ 'index.html': '<title>Home</title>', [SITE_MARKER]: marker });
  writeTree(site, generatedFiles(loaded));
  origin = await serveSite(site);
});
afterAll(() => origin.stop());

async function host(listener) {
  const server = await listen(createServer(listener));
  onTestFinished(server.close);
  return `http://${server.host}`;
}

/** Verifies the site through a proxy, whose `spoil` may change each answer. */
async function verifySpoiled(spoil, flags = []) {
  const url = await host(async (request, response) => {
    const { method, url: path } = request;
    const headers = { 'If-None-Match': request.headers['if-none-match'] ?? '' };
    const real = await fetch(origin.url + path.slice(1), { method, headers });
    const answer = {
      status: real.status,
      headers: Object.fromEntries(
        [...real.headers].filter(([name]) => !/length|encoding/.test(name)),
      ),
      body: await real.text(),
    };
    spoil(answer, path, method);
    response.writeHead(answer.status, answer.headers).end(answer.body);
  });
  return runJson(['verify', url, ...flags]);
}

const at = (target, spoil) => (answer, path) => {
  if (path.startsWith(target)) spoil(answer);
};
const replace = (text, by) => (answer) => (answer.body = answer.body.replace(text, by));
const setHeader = (name, value) => (answer) => (answer.headers[name] = value);
const dropHeader = (name) => (answer) => delete answer.headers[name];
const respond =
  (status, body = '') =>
  (answer) =>
    Object.assign(answer, { status, body });
const rulesOf = ({ problems }) => [...new Set(problems.map(({ rule }) => rule))];

describe('fails, naming only the cause, for', () => {
  test.each([
    ['a wrong Content-Type', at(CARD, setHeader('content-type', 'text/plain')), 'content-type'],
    ['missing CORS', dropHeader('access-control-allow-origin'), 'cors', 'preflight'],
    ['doubled CORS', at(CARD, setHeader('access-control-allow-origin', '*, *')), 'cors'],
    ['a dropped .well-known', at('/.well-known/', respond(404)), 'well-known-dropped'],
    ['a missing card', at(CARD, respond(404)), 'missing-file'],
    ['a stale card', at(CARD, replace('Acme', 'Old')), 'stale-file'],
    ['an invalid card', at(CARD, replace('"name"', '"nom"')), 'invalid-file', 'stale-file'],
    ['a stale registry', at('/v0.1/', replace('"Acme"', '"Old"')), 'stale-file'],
    ['an undecoded %2F', at('/v0.1/servers/', respond(404)), 'registry-route'],
    ['a missing registry', at('/v0.1/', respond(404)), 'registry-route'],
    ['no ETag', dropHeader('etag'), 'etag'],
    ['no 304', (answer) => answer.status === 304 && respond(200)(answer), 'etag'],
    ['no preflight', (answer) => answer.status === 204 && respond(405)(answer), 'preflight'],
    ['a catch-all', (answer) => answer.status === 404 && respond(200, '<p>')(answer), 'catch-all'],
    ['an endless card', at(CARD, respond(200, ' '.repeat(2 ** 21))), 'unreachable'],
  ])('%s', async (_fault, spoil, ...rules) => {
    const result = await verifySpoiled(spoil);
    expect([result.code, rulesOf(result)]).toEqual([1, rules]);
  });
});

test('gives the fixes for nginx without our include, one for all the cards', async ({ skip }) => {
  skip(lacksProgram('nginx'));
  const directives = 'location ~ /_no { try_files $uri /index.html; }';
  const { url, stop } = await serveWithNginx(site, directives);
  const { code, problems } = await runJson(['verify', url]).finally(stop);
  expect(code).toBe(1);
  expect(problems.filter(({ message }) => message.includes('server-card+json'))).toMatchObject([
    {
      message: expect.stringMatching(/is "application\/json".* \d+ other addresses/),
      fix: expect.stringMatching(/^nginx: Include/),
    },
  ]);
  expect(rulesOf({ problems })).toEqual(expect.arrayContaining(['catch-all', 'cors']));
});

test('only warns about what a host cannot do', async () => {
  const result = await verifySpoiled((answer, _path, method) => {
    Object.assign(answer.headers, { server: 'GitHub.com', 'content-type': 'application/json' });
    if (method === 'OPTIONS') answer.status = 405;
  });
  expect(result).toMatchObject({ code: 0, host: 'github-pages' });
  expect(rulesOf(result)).toEqual(['content-type', 'preflight']);
});

test('follows neither a redirect nor a link to another origin', async () => {
  let visits = 0;
  const elsewhere = await host((_request, response) => response.end(String((visits += 1))));
  const result = await verifySpoiled((answer, path) => {
    if (path === CARD) Object.assign(answer, { status: 302, headers: { location: elsewhere } });
    if (path === CATALOG) replace(/https:[^"]+server-card\.json/, `${elsewhere}/card`)(answer);
  });
  expect(rulesOf(result)).toEqual(['foreign-url', 'stale-file', 'unreachable']);
  expect(visits).toBe(0);
});

test('gives up on a loop of redirects, and on a server that never answers', async () => {
  const loop = await host((_request, response) => response.writeHead(302, { location: '/' }).end());
  expect((await runCli(['verify', loop])).output).toContain('redirects more than 3 times');
  const silent = await host(() => {});
  expect(rulesOf(await runJson(['verify', silent, '--timeout', '1']))).toEqual(['time-limit']);
});

describe.skipIf(lacksProgram('openssl'))('a failure of TLS', () => {
  test.each([[['verify']], [['audit', '.', '--from']]])(
    'has its own fix in %j',
    async (command) => {
      const { certificate, tls } = selfSigned(scratchFolder());
      const server = await listen(
        createTlsServer(tls, (_, response) => response.writeHead(404).end()),
      );
      onTestFinished(server.close);
      const fixes = async (url, trusted) => {
        const { problems } = await runJson([...command, url], {
          env: { NODE_EXTRA_CA_CERTS: trusted },
        });
        return problems.map(({ fix }) => fix).join('\n');
      };
      expect(await fixes(`https://${server.host}`)).toContain('NODE_EXTRA_CA_CERTS');
      expect(await fixes(`https://${server.host}`, certificate)).toContain('Check the address');
      expect(await fixes(origin.url.replace('http:', 'https:'))).toContain('speaks HTTPS');
    },
  );
});

test('accepts a registry that holds only what is approved', async () => {
  const loaded = loadSite({
    catalog: writeGoverned(governedCatalog()),
    site: 'https://example.com',
  });
  const marker = formatSiteMarker(loaded.directory.settings);
  const folder = scratchFolder({ 'index.html': '<title>Home</title>', [SITE_MARKER]: marker });
  writeTree(folder, generatedFiles(loaded));
  const served = await serveSite(folder);
  onTestFinished(served.stop);
  expect((await runJson(['verify', served.url])).problems).toEqual([]);
});

test('asks whether a registry was switched off, where the host hides the marker', async () => {
  const spoil = (answer, path) => /^\/(?:v0|\.mcp)/.test(path) && respond(404)(answer);
  expect(await verifySpoiled(spoil)).toMatchObject({
    code: 0,
    problems: [{ rule: 'no-registry' }],
  });
  expect((await verifySpoiled(spoil, ['--no-registry'])).problems).toEqual([]);
});

test('compares the site with a catalog', async () => {
  const against = async (folder) =>
    rulesOf(await runJson(['verify', origin.url, '--catalog', folder]));
  expect(await against(catalog)).toEqual([]);
  expect(await against(OPENHANDS_CATALOG)).toEqual(['outdated-site']);
});

test('refuses an address with a password, and does not repeat it', async () => {
  const { code, output } = await runCli(['verify', origin.url.replace('//', '//me:hunter2@')]);
  expect(code).toBe(2);
  expect(output).not.toContain('hunter2');
});
