import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import { type HostFiles, hostFiles, type TextFile } from '../../core/hosts/files.ts';
import { readJson } from '../../core/json/read.ts';
import { formatJson, isRecord } from '../../core/json/value.ts';
import type { Directory } from '../../core/listing/listing.ts';
import type { Settings } from '../../core/listing/settings.ts';
import type { Rendering } from '../../core/outputs/render.ts';
import { fileProblem, type Problem } from '../../core/problems/problem.ts';
import { cloudflareProblems, type SiteSize } from '../../core/rules/index.ts';
import { compareText } from '../../core/text/text.ts';
import {
  displayPath,
  listFiles,
  listFolder,
  orProblem,
  readSource,
  replaceFile,
} from '../files.ts';
import { type FileState, fileState, readGenerated, sha256 } from '../ownership.ts';
import { outerSiteOf } from './outer-site.ts';

type RenderedCatalog = Pick<Rendering, 'files'> & { directory: Directory };

/** The hashes of what build wrote beside a site. No other file there is replaced or removed. */
const RECORD = '.mcp-directory-hosts.json';

const besideOf = (outFolder: string): string => `${resolve(outFolder)}-hosts`;

/** Inside another site, a folder beside ours would be published. */
export function hostsFolderOf(outFolder: string, settings: Settings): string {
  return outerSiteOf(outFolder, settings) === undefined
    ? besideOf(outFolder)
    : resolve('dist-hosts', basename(resolve(outFolder)));
}

export function hostFilesOf(site: RenderedCatalog, siteFolder: string): HostFiles {
  const folders = listFolder(siteFolder)
    .filter((item) => item.isDirectory())
    .map(({ name }) => name)
    .sort(compareText);
  return hostFiles(site.directory.settings, site.files, folders);
}

/** Writes the files that hosts read from the site. */
export function addHostFiles(siteFolder: string, files: readonly TextFile[]): void {
  for (const { path, text } of files) {
    const target = join(siteFolder, path);
    // An owner's rules came from the public folder. They go first, since the first redirect wins.
    const owners = existsSync(target) ? `${readFileSync(target, 'utf8')}\n` : '';
    // The copy of a read-only file is read-only too.
    rmSync(target, { force: true });
    writeFileSync(target, owners + text);
  }
}

function readRecord(folder: string): Map<string, unknown> {
  const source = readSource(join(folder, RECORD));
  const record = 'content' in source ? readJson(source).document?.value : undefined;
  const hashes = isRecord(record) && isRecord(record.sha256) ? record.sha256 : {};
  return new Map(Object.entries(hashes).filter(([path]) => !path.includes('..')));
}

function replaceOwnFiles(folder: string, files: readonly TextFile[]): Problem[] {
  const recorded = readRecord(folder);
  const stateOf = (path: string, wanted?: string): FileState => {
    const text = existsSync(join(folder, path)) ? readGenerated(folder, path) : undefined;
    return fileState(text, recorded.has(path) ? [recorded.get(path)] : [], wanted);
  };
  const hashes = new Map(files.map(({ path, text }) => [path, sha256(text)]));
  for (const path of recorded.keys())
    if (!hashes.has(path) && stateOf(path) === 'ours') rmSync(join(folder, path));

  const problems: Problem[] = [];
  for (const { path, text } of files) {
    const state = stateOf(path, text);
    if (state === 'absent' || state === 'ours') replaceFile(join(folder, path), text);
    else if (state !== 'current')
      problems.push(
        fileProblem(displayPath(join(folder, path)), 'foreign-file', {
          level: 'warning',
          message: 'This is not the file that build wrote, so it was left alone and may be stale.',
          fix: 'Move it elsewhere, and build again.',
        }),
      );
  }
  replaceFile(
    join(folder, RECORD),
    formatJson({ recordVersion: 1, sha256: Object.fromEntries(hashes) }),
  );
  return problems;
}

/** Removes what a build left beside a site before it knew that the place is published. */
function removeOwnFiles(folder: string): void {
  if (!existsSync(join(folder, RECORD))) return;
  replaceOwnFiles(folder, []);
  rmSync(join(folder, RECORD));
  if (listFiles(folder).length === 0) rmSync(folder, { recursive: true });
}

/** The site is in place by now, so an error here is reported with its other problems. */
export function writeServerConfigs(
  outFolder: string,
  settings: Settings,
  files: readonly TextFile[],
): Problem[] {
  const folder = hostsFolderOf(outFolder, settings);
  const write = (): Problem[] => {
    if (folder !== besideOf(outFolder)) removeOwnFiles(besideOf(outFolder));
    return replaceOwnFiles(folder, files);
  };
  return [orProblem(write, folder)].flat();
}

export function hostLimitProblems(
  site: RenderedCatalog,
  fileCount: number,
  outFolder: string,
): Problem[] {
  const size: SiteSize = { fileCount, largest: { path: '', bytes: 0 } };
  // Only a list of the whole catalog grows large, and asking the disk about every file is slow.
  for (const { path, text, entry } of site.files) {
    const bytes = entry === undefined ? Buffer.byteLength(text) : 0;
    if (bytes > size.largest.bytes) size.largest = { path, bytes };
  }
  return cloudflareProblems(displayPath(outFolder), size, site.directory.settings);
}
