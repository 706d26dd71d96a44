import { existsSync, lstatSync, mkdirSync, realpathSync, renameSync, rmSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { fileProblem, type Problem } from '../../core/problems/problem.ts';
import { exclusively } from '../exclusive.ts';
import { displayPath, isInside, listFolder, makeFolder, orProblem, realPath } from '../files.ts';
import { hostFilesOf, hostLimitProblems, writeServerConfigs } from '../hosts/host-files.ts';
import { ProblemsError } from '../problems-error.ts';
import type { ProjectPaths } from '../project.ts';
import { foreignItems } from './built-files.ts';
import { SITE_MARKER } from './marker.ts';
import type { Site } from './site.ts';

export interface BuiltSite {
  site: Site;
  folder: string;
  fileCount: number;
}

/** What a checkout of a pages branch has before its first build. */
const CHECKOUT_FILES = new Set(['.git', '.gitignore', '.gitkeep', 'CNAME']);

/** A build goes into a folder that is new, empty, or an earlier build. */
export function outFolderProblems(paths: ProjectPaths, outFolder: string): Problem[] {
  const refuse = (message: string): Problem[] => [
    fileProblem(displayPath(outFolder), 'foreign-folder', {
      message,
      fix: 'Choose a new or empty folder with --out.',
    }),
  ];
  if (isInside(outFolder, paths.catalog) || isInside(outFolder, '.'))
    return refuse('A build replaces this folder, which holds the catalog or the working folder.');
  if (paths.public !== undefined && isInside(paths.public, outFolder))
    return refuse('The public folder is copied into the site, so the site cannot go inside it.');
  const names = listFolder(outFolder).map(({ name }) => name);
  if (!names.includes(SITE_MARKER) && names.some((name) => !CHECKOUT_FILES.has(name)))
    return refuse('This folder holds files that build did not make, so it is left alone.');
  return [];
}

/** A file where a folder is wanted counts too. */
function isTaken(path: string): boolean {
  return orProblem(() => lstatSync(path, { throwIfNoEntry: false })) !== undefined;
}

function clashProblem(path: string): Problem {
  return fileProblem(displayPath(path), 'foreign-file', {
    message: 'The new site has a file here, but no build wrote this one.',
    fix: 'Delete it, or move it to the public folder. It is never overwritten.',
  });
}

/** Moves what no build wrote from the last site into the new one. */
function carryOver(previous: string, out: string, items: readonly string[]): void {
  for (const path of items) {
    if (isTaken(join(out, path))) throw new ProblemsError([clashProblem(join(previous, path))]);
    makeFolder(dirname(join(out, path)));
    renameSync(join(previous, path), join(out, path));
  }
}

/**
 * Builds beside `outFolder` and then swaps, so that a failed build leaves the last good site.
 * `kept` is what somebody else had put in the folder. Nothing changes if `render` gives nothing.
 */
export async function buildSite(
  outFolder: string,
  render: (workFolder: string) => Promise<BuiltSite | undefined>,
): Promise<{ problems: Problem[]; kept: string[] } | undefined> {
  const out = realPath(outFolder);
  const [parent, name] = [dirname(out), basename(out)];
  const work = join(parent, `.${name}.building`);
  const previous = join(work, 'previous');
  const finishSwap = (items: readonly string[]): void => {
    carryOver(previous, out, items);
    // Once its record is deleted, the rest of the last site would look like somebody's own.
    renameSync(previous, join(work, 'discarded'));
  };
  const cleanUp = (): void => {
    // Only a run that ended during the swap leaves the last site under this name.
    if (existsSync(previous)) {
      if (existsSync(out)) finishSwap(foreignItems(previous, out));
      else renameSync(previous, out);
    }
    rmSync(work, { recursive: true, force: true, maxRetries: 3 });
  };
  return exclusively(parent, name, async () => {
    cleanUp();
    try {
      mkdirSync(work);
      const rendered = await render(realpathSync(work));
      if (!rendered) return undefined;
      const { site, folder: built, fileCount } = rendered;
      const kept = foreignItems(out, built);
      const clashes = kept.filter((path) => isTaken(join(built, path)));
      if (clashes.length > 0)
        throw new ProblemsError(clashes.map((path) => clashProblem(join(outFolder, path))));
      const { besideSite } = hostFilesOf(site, built);
      const limitProblems = hostLimitProblems(site, fileCount, outFolder);
      if (existsSync(out)) renameSync(out, previous);
      renameSync(built, out);
      if (existsSync(previous)) finishSwap(kept);
      const { settings } = site.directory;
      return {
        problems: [...writeServerConfigs(outFolder, settings, besideSite), ...limitProblems],
        kept,
      };
    } finally {
      cleanUp();
    }
  });
}
