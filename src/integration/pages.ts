// Puts the directory's pages into an Astro project.
import { relative } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { HookParameters } from 'astro';
import { sourcePath } from '../node/package-root.ts';
import { hostSiteConfig, wholeSiteConfig } from './astro-config.ts';
import { sourcesOutsideRoot } from './outside-root.ts';
import { siteRoutes } from './routes.ts';
import { type PageSources, virtualModules } from './virtual-modules.ts';

export function addPages(
  astro: HookParameters<'astro:config:setup'>,
  hasHost: boolean,
  sources: PageSources,
): void {
  const { command, config } = astro;
  const { settings, paths } = sources.outline();
  for (const route of siteRoutes(settings, hasHost)) astro.injectRoute(route);
  if (!config.integrations.some(({ name }) => name === '@astrojs/mdx')) {
    const serverEntrypoint = new URL(import.meta.resolve('@astrojs/mdx/server.js'));
    astro.addRenderer({ name: 'astro:jsx', serverEntrypoint });
  }
  astro.updateConfig(hasHost ? hostSiteConfig(config) : wholeSiteConfig(settings));
  astro.updateConfig({
    // Astro would copy the generated files too, which is slow.
    ...(command === 'build' &&
      !hasHost && { publicDir: new URL('public/', astro.createCodegenDir()) }),
    vite: {
      // Vite finds the browser's dependencies only in sources below the root.
      optimizeDeps: { entries: [`${sourcePath('elements').replaceAll('\\', '/')}/**/*.ts`] },
      plugins: [virtualModules(sources), sourcesOutsideRoot([sourcePath(''), paths.pages])],
    },
  });
}

/** The files that some of a build's routes gave, below `folder`. */
export function routeFiles(folder: string, assets: Iterable<[pattern: string, URL[]]>): string[] {
  return [...assets]
    .flatMap(([, urls]) => urls)
    .map((url) => relative(folder, fileURLToPath(url)).replaceAll('\\', '/'));
}
