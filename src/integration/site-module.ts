// How the model gets to the pages: our `build` provides it, `astro build` stores it in a file, and
// a dev server keeps it live.
import { serialize } from 'node:v8';
import type { Target } from '../core/clients/target.ts';
import { memoize } from '../core/json/memoize.ts';
import type { Listing } from '../core/listing/listing.ts';
import { unlistedDenials } from '../core/policies/apply.ts';
import { replaceFile } from '../node/files.ts';
import { packageRoot } from '../node/package-root.ts';
import { discoveryFiles } from '../node/site/static-files.ts';
import type { Content } from './content.ts';

export interface SiteData extends Pick<
  Content,
  'directory' | 'artwork' | 'files' | 'skipped' | 'articles'
> {
  /** Pages run from a bundle, which cannot find the package's files by itself. */
  packageRoot: string;
  /** So that the policy page leaves out what the allowlists do. Never shown. */
  unlistedDenials: Target[];
}

/** The model's two functions serve its compilation, and cannot be serialised. */
function withoutFunctions({ source, connections, ...listing }: Listing): object {
  return {
    ...listing,
    source: { file: source.file, value: source.value },
    connections: connections.map((connection) => {
      if (connection.kind !== 'local' || !connection.launch.request) return connection;
      const request = { ...connection.launch.request, pinnedArgs: undefined };
      return { ...connection, launch: { ...connection.launch, request } };
    }),
  };
}

export function siteDataOf(site: Content): SiteData {
  const { directory, artwork, skipped, articles } = site;
  return {
    directory: { ...directory, withheld: [], removed: [] },
    files: discoveryFiles(site),
    artwork,
    skipped,
    articles,
    packageRoot: packageRoot(),
    unlistedDenials: unlistedDenials(directory),
  };
}

export function writeSiteData(site: Content, file: string): void {
  const data = siteDataOf(site);
  const listings = data.directory.listings.map(withoutFunctions);
  replaceFile(file, serialize({ ...data, directory: { ...data.directory, listings } }));
}

/** For a renderer, which is compiled before there is a catalog. */
export const PROVIDED_SITE_MODULE = `let site;
  export const provideSite = (given) => void (site = given);
  export default () => site;`;

/** Megabytes of data would slow the bundler down, so the module only reads them from a file. */
export function storedSiteModule(file: string): string {
  return `import { readFileSync } from 'node:fs';
    import { deserialize } from 'node:v8';
    const site = deserialize(readFileSync(${JSON.stringify(file)}));
    export default () => site;`;
}

/**
 * A dev server's pages run in this process, and get the very objects: an edit then costs no copy of
 * the model, and no page module has to be loaded again. `key` tells two servers apart.
 */
export function liveSiteModule(current: () => Content, key: string): string {
  const dataOf = memoize(siteDataOf);
  Reflect.set(globalThis, Symbol.for(key), () => dataOf(current()));
  return `export default globalThis[Symbol.for(${JSON.stringify(key)})];`;
}
