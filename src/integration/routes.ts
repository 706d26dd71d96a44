import type { InjectedRoute } from 'astro';
import { isPublished, type Settings } from '../core/listing/settings.ts';
import { sourcePath } from '../node/package-root.ts';

/** Below src/pages. A file's path gives its route, as it would in an Astro project. */
const PAGES = [
  'index.astro',
  'page/[page].astro',
  'integrations/[id].astro',
  'risk/[...page].astro',
  'changes/[...page].astro',
  'changes.xml.ts',
  'connect/index.astro',
  'connect/[shard].json.ts',
  'sets/index.astro',
  'sets/[name].astro',
  'policy/[...client].astro',
  'tools/server-card.astro',
  'tools/import.astro',
  'tools/audit.astro',
  'credits.astro',
  '[...article].astro',
  'search/data.json.ts',
  'search/entries.json.ts',
  'logos/[file].svg.ts',
  'brand/[file].ts',
  'favicon.svg.ts',
];

/** A host site keeps its own. */
const WHOLE_SITE_PAGES = ['404.astro', 'robots.txt.ts'];

export function siteRoutes(settings: Settings, hasHost = false): InjectedRoute[] {
  const files = hasHost ? PAGES : [...PAGES, ...WHOLE_SITE_PAGES];
  return files
    .filter((file) => isPublished(settings, file))
    .map((file) => ({
      pattern: `/${(settings.prefix + file).replace(/\/?(?:index)?\.\w+$/, '')}`,
      entrypoint: sourcePath(`pages/${file}`),
      prerender: true,
    }));
}
