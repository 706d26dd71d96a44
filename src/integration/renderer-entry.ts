// Astro bundles this file with the pages. The result renders a site without loading Astro.
import { App } from 'astro/app';
import { createApp } from 'astro/app/entrypoint';
import { StaticPaths } from 'astro:static-paths';
import { provideSite } from 'virtual:mcp-directory/site';
import { NOT_FOUND_PAGE } from '../core/hosts/rules.ts';
import type { RenderPages } from './renderer.ts';

export const renderPages: RenderPages = async function* (site) {
  provideSite(site);
  const { site: address, root } = site.directory.settings;
  // Node keeps a body that is no stream until a full collection, and those were a tenth of a large build.
  const isStreaming = true;
  // One bundle serves a site at any address.
  const app = new App({ ...createApp().manifest, base: root }, isStreaming);
  // A server would answer with an error page.
  app.renderError = (_request, { error, status }) => {
    throw error instanceof Error ? error : new Error(`A page gave the status ${status}.`);
  };
  const found = await new StaticPaths(app).getAll();
  // The articles come first, so that they are indexed while the rest is rendered.
  const rank = (route: { route: string }): number => Number(!route.route.includes('...article'));
  for (const { pathname, route } of found.sort((a, b) => rank(a.route) - rank(b.route))) {
    const name = pathname.replace(/^\/|\/$/g, '');
    const isPage = route.type === 'page';
    const path = isPage && name !== '' ? `${name}/` : name;
    const request = new Request(new URL(root + encodeURI(path), address));
    const response = await app.render(request, { routeData: route });
    const file = name === '404' ? NOT_FOUND_PAGE : `${path}index.html`;
    yield { path: isPage ? file : path, text: await response.bytes() };
  }
};
