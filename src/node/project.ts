import { existsSync } from 'node:fs';
import { basename, dirname, join, resolve, sep } from 'node:path';
import {
  type CatalogSources,
  type Compilation,
  compileCatalog,
  type CompileOptions,
  settingsOf,
  sortProblems,
} from '../core/catalog/compile.ts';
import { SIDE_FILES, type SideFileKind, type SideFileType } from '../core/catalog/side-files.ts';
import { sharingFiles } from '../core/catalog/unchanged.ts';
import { useSha256 } from '../core/json/digest.ts';
import type { SourceFile } from '../core/json/read.ts';
import type { Directory } from '../core/listing/listing.ts';
import type { Settings } from '../core/listing/settings.ts';
import { LIMITS } from '../core/problems/limits.ts';
import { fileProblem, type Problem, quote } from '../core/problems/problem.ts';
import { closestWord } from '../core/text/text.ts';
import { displayPath, listFolder, orProblem, readOnDemand, readSource } from './files.ts';
import { sha256 } from './ownership.ts';
import { findFile, findInFolder, type FoundFiles, withoutTwins } from './project-files.ts';
import { rememberingReader } from './remembering-reader.ts';

// Reading a project hashes every stored tool.
useSha256(sha256);

export const DEFAULT_CATALOG = 'integrations/catalog';

/** Absolute paths. Only the catalog has to exist. */
export interface ProjectPaths extends Record<SideFileKind, string> {
  catalog: string;
  icons: string;
  pages: string;
  /** The owner's static files. Known only where the catalog is in the usual place. */
  public?: string;
}

export interface Project extends Omit<Compilation, 'waivers'> {
  paths: ProjectPaths;
}

export interface ProjectOptions extends Omit<CompileOptions, 'skipsAdvice'> {
  catalog?: string;
}

const SIDE_FILE_TYPES = Object.entries(SIDE_FILES) as [SideFileKind, SideFileType][];

export function projectPaths(catalogFolder = DEFAULT_CATALOG): ProjectPaths {
  const catalog = resolve(catalogFolder);
  const parent = dirname(catalog);
  const sidePaths = SIDE_FILE_TYPES.map(([kind, { name }]) => [kind, join(parent, name)]);
  return {
    ...(Object.fromEntries(sidePaths) as Record<SideFileKind, string>),
    catalog,
    icons: join(parent, 'icons'),
    pages: join(parent, 'pages'),
    public: basename(parent) === 'integrations' ? join(dirname(parent), 'public') : undefined,
  };
}

/** `key` is the file's path in the kind's folder, without the extension. */
export function sideFilePath(paths: ProjectPaths, kind: SideFileKind, ...key: string[]): string {
  return `${join(paths[kind], ...key)}.json`;
}

function findSideFiles(paths: ProjectPaths, kind: SideFileKind): FoundFiles {
  const { name, depth } = SIDE_FILES[kind];
  if (depth === 0) return findFile(paths[kind]);
  const layout = `${name}/${depth === 1 ? '<id>' : '<id>/<option>'}.json`;
  const found = findInFolder(paths[kind], depth, layout);
  // Two files of decisions are an error of their own, since either may hold a block.
  return kind === 'approvals' ? found : withoutTwins(paths[kind], found);
}

function catalogProblem(catalog: string, count: number): Problem | undefined {
  const file = displayPath(catalog);
  if (count > LIMITS.entries) {
    return fileProblem(file, 'limit', {
      message: `The folder has ${count} entries, and the limit is ${LIMITS.entries}.`,
      fix: 'Split the catalog.',
    });
  }
  if (count > 0) return undefined;
  return fileProblem(file, 'empty-catalog', {
    message: existsSync(catalog)
      ? 'The catalog folder has no .json files.'
      : 'The catalog folder does not exist.',
    fix: 'Name the right folder with --catalog, or start one with init or import.',
  });
}

/** Spelled out, so that the package's types do not need Node's. */
type FileReader = (path: string, maxBytes?: number, file?: string) => SourceFile | Problem;

interface Readers {
  readFile?: FileReader;
  readSideFile?: FileReader;
}

export interface ProjectSources {
  sources: CatalogSources;
  problems: Problem[];
}

/** Those that start with _ too, since a page may import them. The build reports an unreadable one. */
function readPages(folder: string): SourceFile[] {
  return listFolder(folder)
    .filter(({ name }) => /^[^.#~].*\.mdx?$/is.test(name))
    .map(({ name }) => readSource(join(folder, name), LIMITS.authoredFileBytes))
    .filter((read) => 'content' in read);
}

function readSources(
  paths: ProjectPaths,
  mayBeEmpty: boolean,
  { readFile = readSource, readSideFile = readFile }: Readers,
): ProjectSources {
  const entryFiles = findInFolder(paths.catalog, 1, '<id>.json, directly in the catalog folder');
  const { length } = entryFiles.files;
  const unusable = catalogProblem(paths.catalog, length);
  if (unusable && !(mayBeEmpty && length === 0))
    return { sources: { entries: [] }, problems: [...entryFiles.problems, unusable] };
  const problems: Problem[] = [];
  const readAll = <K>(
    kind: K,
    root: string,
    { files, problems: unread }: FoundFiles,
    maxBytes?: number,
  ): (SourceFile & { kind: K; key: string })[] => {
    const shown = displayPath(root);
    for (const problem of unread) problems.push(problem);
    return files.flatMap((steps) => {
      const tail = ['', ...steps].join(sep);
      const read = (kind === 'entry' ? readFile : readSideFile)(
        root + tail,
        maxBytes,
        shown + tail.normalize(),
      );
      // Spreading would read a content that is read on demand.
      if ('content' in read)
        return Object.assign(read, { kind, key: steps.join('/').replace(/\.\w+$/, '') });
      problems.push(read);
      return [];
    });
  };
  const entries = readAll('entry', paths.catalog, entryFiles, LIMITS.authoredFileBytes);
  const sideFiles = SIDE_FILE_TYPES.flatMap(([kind, { maxBytes }]) =>
    readAll(kind, paths[kind], findSideFiles(paths, kind), maxBytes),
  );
  return { sources: { entries, sideFiles, pages: readPages(paths.pages) }, problems };
}

export function readProjectSources(
  paths: ProjectPaths,
  { mayBeEmpty = false, ...readers }: Readers & { mayBeEmpty?: boolean } = {},
): ProjectSources {
  const read = orProblem(() => readSources(paths, mayBeEmpty, readers));
  return 'sources' in read ? read : { sources: { entries: [] }, problems: [read] };
}

export function unknownEntryProblem(catalog: string, id: string, known: Iterable<string>): Problem {
  const intended = closestWord(id, known);
  return fileProblem(displayPath(catalog), 'unknown-entry', {
    message: `No valid entry has the id ${quote(id)}.`,
    fix: intended ? `Did you mean ${quote(intended)}?` : 'Check the id, or add the entry first.',
  });
}

/** Without the catalog. A file with errors gives the defaults, and `loadProject` reports it. */
export function loadSettings(paths: ProjectPaths, options: CompileOptions): Settings {
  const source = readSource(paths.settings, SIDE_FILES.settings.maxBytes);
  const read = 'content' in source ? SIDE_FILES.settings.read(source) : undefined;
  return settingsOf(read?.document?.value ?? {}, options);
}

export type ProjectLoader = (options: ProjectOptions) => Project;

/** Each call compiles only the files that have changed since the last. */
export function projectLoader(readers: Readers = { readFile: rememberingReader() }): ProjectLoader {
  let last: { sources: CatalogSources; directory: Directory } | undefined;
  return (options) => {
    const paths = projectPaths(options.catalog);
    const read = readProjectSources(paths, readers);
    const sources = last ? sharingFiles(read.sources, last.sources) : read.sources;
    const { directory, problems } = compileCatalog(sources, options, last?.directory);
    last = { sources, directory };
    return { paths, directory, problems: sortProblems([...read.problems, ...problems]) };
  };
}

export function loadProject(options: ProjectOptions = {}): Project {
  // The result holds no side file's document, so none is read again after this call.
  return projectLoader({ readSideFile: readOnDemand })(options);
}
