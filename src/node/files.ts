import {
  accessSync,
  closeSync,
  constants,
  type Dirent,
  existsSync,
  mkdirSync,
  openSync,
  readdirSync,
  readFileSync,
  readSync,
  realpathSync,
  renameSync,
  rmSync,
  type Stats,
  statSync,
  writeFileSync,
} from 'node:fs';
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from 'node:path';
import { type SourceFile, tooLargeProblem } from '../core/json/read.ts';
import { formatBytes, LIMITS } from '../core/problems/limits.ts';
import { fileProblem, type Problem } from '../core/problems/problem.ts';

const SYSTEM_ERRORS: Record<string, [cause: string, fix: string]> = {
  ENOENT: ['It does not exist.', 'Check the path.'],
  ENOTDIR: ['Expected a folder, found a file.', 'Check the path, or move that file.'],
  EEXIST: ['Expected a folder, found a file.', 'Check the path, or move that file.'],
  EISDIR: ['Expected a file, found a folder.', 'Check the path, or move that folder.'],
  EACCES: ['Permission is denied.', 'Change its permissions, or choose another location.'],
  EPERM: ['Permission is denied.', 'Change its permissions, or choose another location.'],
  EROFS: ['The file system is read-only.', 'Choose a writable location.'],
  ENOSPC: ['The disk is full.', 'Free some space, and run the command again.'],
  EDQUOT: ['The disk quota is used up.', 'Free some space, and run the command again.'],
  EBUSY: [
    'It is in use, or is a mount point.',
    'Close what uses it, or choose a folder inside it.',
  ],
};

export function isSystemError(error: unknown): error is NodeJS.ErrnoException {
  return error instanceof Error && 'syscall' in error && 'code' in error;
}

/** A path as a user would type it: relative where it is below the working folder. */
export function displayPath(path: string): string {
  const fromHere = relative(process.cwd(), resolve(path));
  return (
    fromHere.startsWith('..') || isAbsolute(fromHere) ? resolve(path) : fromHere || '.'
  ).normalize();
}

export function systemProblem(error: NodeJS.ErrnoException, path = error.path ?? '.'): Problem {
  const [message, fix] = SYSTEM_ERRORS[error.code ?? ''] ?? [
    `The system reported ${error.message}.`,
    'Fix that, and run the command again.',
  ];
  return fileProblem(displayPath(path), 'file', { message, fix });
}

/** Runs `work`, and returns a file system error as a problem. Any other error is a bug. */
export function orProblem<T>(work: () => T, path?: string): T | Problem {
  try {
    return work();
  } catch (error) {
    if (isSystemError(error)) return systemProblem(error, path);
    throw error;
  }
}

export function realPath(path: string): string {
  const full = resolve(path);
  if (existsSync(full)) return realpathSync(full);
  return dirname(full) === full ? full : join(realPath(dirname(full)), basename(full));
}

/** Whether `inner` is `outer` or lies below it, with links followed. */
export function isInside(outer: string, inner: string): boolean {
  return join(realPath(inner), sep).startsWith(join(realPath(outer), sep));
}

export function notAFileProblem(path: string, stats: Stats): Problem {
  return fileProblem(displayPath(path), 'file', {
    message: `Expected a file, found ${stats.isFIFO() ? 'a pipe' : 'a device or a socket'}.`,
    fix: 'Check the path, or remove it.',
  });
}

/** Reads a file, unless it is too large to be the right one. */
export function readSource(
  path: string,
  maxBytes: number = LIMITS.dataFileBytes,
  file = displayPath(path),
): SourceFile | Problem {
  return orProblem(() => {
    const stats = statSync(path);
    if (stats.size > maxBytes) return tooLargeProblem(file, stats.size, maxBytes);
    // Reading a folder fails with the right error. Anything else may never end.
    if (stats.isFile() || stats.isDirectory()) return { file, content: readFileSync(path) };
    return notAFileProblem(path, stats);
  }, path);
}

/**
 * As `readSource`, but the bytes are read each time that they are asked for, and never kept. A
 * large catalog's would be a quarter of a build's memory.
 */
export function readOnDemand(
  path: string,
  maxBytes: number = LIMITS.dataFileBytes,
  file = displayPath(path),
): SourceFile | Problem {
  const isReadable = orProblem(() => {
    const stats = statSync(path);
    accessSync(path, constants.R_OK);
    return stats.isFile() && stats.size <= maxBytes;
  });
  if (isReadable !== true) return readSource(path, maxBytes, file);
  return {
    file,
    get content() {
      return readFileSync(path);
    },
  };
}

/** As `readSource`, for a path on the command line, which may be a pipe such as /dev/stdin. */
export function readArgument(path: string): SourceFile | Problem {
  if (orProblem(() => statSync(path).isFIFO()) !== true) return readSource(path);
  const [file, limit] = [displayPath(path), LIMITS.dataFileBytes];
  return orProblem(() => {
    const [descriptor, buffer] = [openSync(path, 'r'), Buffer.allocUnsafe(limit + 1)];
    let size = 0;
    for (let count = -1; count !== 0 && size <= limit; size += count)
      count = readSync(descriptor, buffer, size, buffer.length - size, null);
    closeSync(descriptor);
    if (size <= limit) return { file, content: buffer.subarray(0, size) };
    const message = `The pipe gives more than ${formatBytes(limit)}, which is the limit.`;
    return fileProblem(file, 'limit', { message, fix: 'Check the command that feeds it.' });
  }, path);
}

/** What a folder holds, or nothing if it does not exist. */
export function listFolder(path: string): Dirent[] {
  try {
    return readdirSync(path, { withFileTypes: true });
  } catch (error) {
    if (isSystemError(error) && error.code === 'ENOENT') return [];
    throw error;
  }
}

/** All but the folders below `root`, with forward slashes. Links are listed, and not followed. */
export function listFiles(root: string, below = ''): string[] {
  return listFolder(`${root}/${below}`).flatMap((item) =>
    item.isDirectory() ? listFiles(root, `${below}${item.name}/`) : below + item.name,
  );
}

/** Node's recursive mkdir reports a read-only disk as a missing folder, and a plain one does not. */
export function makeFolder(path: string): void {
  try {
    mkdirSync(path, { recursive: true });
  } catch (error) {
    let first = resolve(path);
    while (dirname(first) !== first && !existsSync(dirname(first))) first = dirname(first);
    if (isSystemError(error) && error.code === 'ENOENT') mkdirSync(first);
    throw error;
  }
}

/** Node names the path when it cannot open a file, but not when it cannot fill it. */
function writeFile(path: string, text: string | Uint8Array): void {
  try {
    writeFileSync(path, text);
  } catch (error) {
    if (isSystemError(error)) error.path = path;
    throw error;
  }
}

/** The id of the process that wrote this, if it is the name of a draft of `replaceFile`. */
export function draftOwner(name: string): number | undefined {
  return Number(/^\..+\.(\d+)\.tmp$/s.exec(name)?.[1]) || undefined;
}

/**
 * Replaces a file in one step, so that a reader sees the old bytes or the new, never a part. A link
 * stays, and the file that it points to is replaced.
 */
export function replaceFile(file: string, text: string | Uint8Array): void {
  const path = existsSync(file) ? realpathSync(file) : file;
  const draft = join(dirname(path), `.${basename(path)}.${process.pid}.tmp`);
  makeFolder(dirname(path));
  try {
    writeFile(draft, text);
    renameSync(draft, path);
  } finally {
    rmSync(draft, { force: true });
  }
}

export interface TreeFile {
  path: string;
  text: string | Uint8Array;
}

/** Writes many files below a folder that nobody reads yet. */
export function writeTree(root: string, files: Iterable<TreeFile>): void {
  const made = new Set<string>();
  for (const { path, text } of files) {
    const target = `${root}/${path}`;
    const folder = dirname(target);
    if (!made.has(folder)) makeFolder(folder);
    made.add(folder);
    writeFile(target, text);
  }
}
