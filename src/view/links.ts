import { compiledBase } from 'virtual:mcp-directory/site';
import { filePath } from '../core/listing/settings.ts';
import { entryLink, type EntryPlace } from '../core/text/entry-link.ts';
import { currentSite } from '../integration/site-data.ts';

/** A link that also works under a sub-path: `href('docs/')`, or `href('')` for the home page. */
export function href(path: string): string {
  const { settings } = currentSite().directory;
  return settings.root + filePath(settings, path.replace(/^\//, ''));
}

export function entryHref(id: string, place?: EntryPlace): string {
  return href(entryLink(id, place));
}

/** For what `?url` imports. The package's renderer was compiled for another address. */
export function assetHref(url: string): string {
  const { root } = currentSite().directory.settings;
  return url.startsWith(compiledBase) ? root + url.slice(compiledBase.length) : url;
}
