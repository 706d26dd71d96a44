import { currentSite } from '../integration/site-data.ts';
import type { Site } from '../node/site/site.ts';

/** Works something out once for all pages, and again when the dev server has a new catalog. */
export function perSite<T extends object>(compute: (site: Site) => T): () => T {
  const results = new WeakMap<Site, T>();
  return () => {
    const site = currentSite();
    const result = results.get(site) ?? compute(site);
    results.set(site, result);
    return result;
  };
}
