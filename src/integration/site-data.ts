import type { Site } from '../node/site/site.ts';

// Astro bundles the pages apart from the integration, but renders them in the same process. A
// global hands the compiled catalog over without reading or serialising it a second time.
const KEY = Symbol.for('mcp-directory.site');
const holder = globalThis as { [KEY]?: Site };

export function provideSite(site: Site): void {
  holder[KEY] = site;
}

/** For pages and components. */
export function currentSite(): Site {
  const site = holder[KEY];
  if (!site) throw new Error('Pages were rendered without the mcp-directory integration.');
  return site;
}
