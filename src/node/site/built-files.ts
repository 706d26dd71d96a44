// Which files of a site folder a build wrote. Only those may be removed by the next one.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { readJson } from '../../core/json/read.ts';
import { isRecord } from '../../core/json/value.ts';
import { listFolder, readSource, writeTree } from '../files.ts';
import { DISCOVERY_AREA } from '../output-files/areas.ts';
import { readOwnership } from '../output-files/on-disk.ts';
import { sha256 } from '../ownership.ts';

const RECORD = '.mcp-directory-built.json';

/** The record is published with the site, so it must not list the owner's unlinked files. */
const digestOf = (path: string): string => sha256(path).slice(0, 16);

/** What a site from before the record can hold, besides the files of its manifest. */
const EARLIER_SITE_FILES = [
  /^(?:_astro|pagefind|logos|brand|search|v0\.1)\//,
  /^(?:integrations|page|risk|docs|tools|credits|policy)\/(?:[^/]+\/)?index\.html$/,
  /^(?:sitemap(?:-\d+)?\.xml|llms\.txt)$/,
];

/** Returns how many files the site has with the record. */
export function recordBuiltFiles(folder: string, files: Iterable<string>): number {
  const paths = Array.from(new Set(files), digestOf).sort();
  writeTree(folder, [{ path: RECORD, text: `${JSON.stringify({ recordVersion: 1, paths })}\n` }]);
  return paths.length + 1;
}

/** `next` is the site that replaces the one in `folder`. */
function builtFileTest(folder: string, next: string): (path: string) => boolean {
  const source = readSource(join(folder, RECORD));
  const record = 'content' in source ? readJson(source).document?.value : undefined;
  if (isRecord(record) && record.recordVersion === 1 && Array.isArray(record.paths)) {
    const digests = new Set(record.paths);
    return (path) => path === RECORD || digests.has(digestOf(path));
  }
  const generated = new Set(readOwnership(folder, DISCOVERY_AREA).recorded.map(({ path }) => path));
  return (path) =>
    generated.has(path) ||
    EARLIER_SITE_FILES.some((pattern) => pattern.test(path)) ||
    existsSync(join(next, path));
}

/** What somebody else put in a site folder. A folder with nothing of ours in it is one item. */
export function foreignItems(folder: string, next: string): string[] {
  const isBuilt = builtFileTest(folder, next);
  const visit = (below: string): { items: string[]; hasBuilt: boolean } => {
    const found = { items: [] as string[], hasBuilt: false };
    for (const item of listFolder(join(folder, below))) {
      const path = below + item.name;
      if (!item.isDirectory()) {
        if (isBuilt(path)) found.hasBuilt = true;
        else found.items.push(path);
        continue;
      }
      // A repository can hold many thousands of files, and none of them is ours.
      const inner = item.name === '.git' ? { items: [], hasBuilt: false } : visit(`${path}/`);
      found.hasBuilt ||= inner.hasBuilt;
      found.items.push(...(inner.hasBuilt || isFolderIn(next, path) ? inner.items : [path]));
    }
    return found;
  };
  return visit('').items;
}

function isFolderIn(root: string, path: string): boolean {
  return existsSync(`${join(root, path)}/`);
}
