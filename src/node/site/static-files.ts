// The files of a built site that Astro does not render.
import { cpSync, existsSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { filePath } from '../../core/listing/settings.ts';
import { formatManifest, MANIFEST_PATH } from '../../core/outputs/manifest.ts';
import { PUBLIC_OUTPUTS } from '../../core/outputs/index.ts';
import type { OutputFile } from '../../core/outputs/render.ts';
import { toolDetailsFiles } from '../../core/outputs/tool-details.ts';
import type { Problem } from '../../core/problems/problem.ts';
import { listFiles, notAFileProblem, orProblem, type TreeFile } from '../files.ts';
import { AREAS, filesIn } from '../output-files/areas.ts';
import { readOwnership, toManifestFile } from '../output-files/on-disk.ts';
import { strayProblems, withStrays } from '../output-files/strays.ts';
import { NOTHING_WRITTEN, syncGeneratedFiles, type SyncResult } from '../output-files/sync.ts';
import { ProblemsError } from '../problems-error.ts';
import type { ProjectOptions } from '../project.ts';
import type { Site } from './site.ts';

export function discoveryFiles(site: Site): OutputFile[] {
  const ids = new Set(PUBLIC_OUTPUTS.map(({ id }) => id));
  return site.files.filter((file) => ids.has(file.output));
}

/** The committed copy of the discovery files is that of the project's own, public build. */
export function publicFolderOf(site: Site, options: ProjectOptions): string | undefined {
  const isOwnPublicBuild = options.catalog === undefined && !options.includeInternal;
  return isOwnPublicBuild && site.directory.settings.discoveryFiles === 'public'
    ? site.paths.public
    : undefined;
}

/** What must not stay in a public folder. A build with internal entries is not public. */
export function publicFolderProblems(
  site: Site,
  options: ProjectOptions,
  folder = site.paths.public,
): Problem[] {
  if (folder === undefined || options.includeInternal) return [];
  return [orProblem(() => strayProblems(folder, site.directory, site.files), folder)].flat();
}

/** The copy is brought up to date first, which removes what the manifest still knows to be ours. */
export async function syncPublicFolder(site: Site, options: ProjectOptions): Promise<SyncResult> {
  const folder = publicFolderOf(site, options);
  const sync =
    folder === undefined ? NOTHING_WRITTEN : await syncGeneratedFiles(folder, discoveryFiles(site));
  return { ...sync, problems: withStrays(sync.problems, publicFolderProblems(site, options)) };
}

/** What `generate` wrote is never published: it may be stale, or have internal entries. */
export function publicFiles(folder: string): { owners: string[]; generated: string[] } {
  const records = AREAS.map((area) => readOwnership(folder, area)).flatMap(
    ({ recorded, interrupted }) => [...recorded, ...interrupted],
  );
  const ours = new Set([MANIFEST_PATH, ...records.map(({ path }) => path)]);
  const paths = listFiles(folder);
  const isOurs = (path: string): boolean => ours.has(path) || /(?:^|\/)\.mcp-directory/.test(path);
  return { owners: paths.filter((path) => !isOurs(path)), generated: paths.filter(isOurs) };
}

/** Returns the paths of the copies. */
export function copyOwnersFiles(
  { files, outerSite }: Site,
  from: string,
  outFolder: string,
): string[] {
  // A copy that the manifest has lost must not replace today's allowlist or discovery file.
  const wanted = new Set(AREAS.flatMap((area) => filesIn(area, files)).map(({ path }) => path));
  const isOuterSites = (path: string): boolean =>
    outerSite !== undefined && existsSync(join(outerSite, path));
  const paths = publicFiles(from).owners.filter((one) => !wanted.has(one) && !isOuterSites(one));
  return paths.flatMap((path) => {
    const source = join(from, path);
    const stats = statSync(source);
    if (!stats.isFile() && !stats.isDirectory())
      throw new ProblemsError([notAFileProblem(source, stats)]);
    cpSync(source, join(outFolder, path), { recursive: true, dereference: true });
    // A link may lead to a folder.
    return stats.isDirectory() ? listFiles(outFolder, `${path}/`) : path;
  });
}

/** Straight from memory: passing them through Astro's public folder would cost a millisecond each. */
export function* generatedFiles(site: Site): Generator<TreeFile> {
  const { settings, listings } = site.directory;
  const manifest = formatManifest(discoveryFiles(site).map(toManifestFile));
  for (const files of [
    site.files,
    [{ path: MANIFEST_PATH, text: manifest }],
    toolDetailsFiles(listings),
  ])
    for (const { path, text } of files) yield { path: filePath(settings, path), text };
}
