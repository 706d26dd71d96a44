import { join } from 'node:path';
import * as pagefind from 'pagefind';
import { entryPagePath } from '../core/settings.ts';
import type { Site } from '../node/site/site.ts';

export interface SearchIndexer {
  /** Called once the pages are in `outFolder`. */
  finish(outFolder: string): Promise<void>;
}

/** Starts before the pages are rendered, so that Pagefind's process works meanwhile. */
export async function startSearchIndex({ directory }: Site): Promise<SearchIndexer> {
  const { index, errors } = await pagefind.createIndex();
  if (!index) throw new Error(`Pagefind did not start: ${errors.join(' ')}`);
  const added = directory.listings.map(({ id, name, description }) =>
    index.addCustomRecord({
      url: `/${entryPagePath(id)}`,
      content: description,
      language: 'en',
      meta: { title: name },
    }),
  );
  return {
    async finish(outFolder) {
      await Promise.all(added);
      await index.writeFiles({ outputPath: join(outFolder, 'pagefind') });
      await pagefind.close();
    },
  };
}
