// A renderer is the site's pages as Astro has bundled them. It knows no catalog and no address.
import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { existsSync, readFileSync } from 'node:fs';
import { extname, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { Worker } from 'node:worker_threads';
import type { Problem } from '../core/problems/problem.ts';
import { listFiles, type TreeFile } from '../node/files.ts';
import { packageRoot } from '../node/package-root.ts';
import { failureProblems } from './astro-failure.ts';
import type { Outline } from './content.ts';
import type { SiteData } from './site-module.ts';

export type RenderPages = (site: SiteData) => AsyncIterable<TreeFile>;

export interface Renderer {
  /** The folder of the code that renders. */
  code: string;
  /** The styles, scripts and pictures, laid out as in the site. */
  assets: string;
}

/** Astro finds its entry by the start of this name. */
export const ENTRY_FILE = 'prerender-entry.mjs';
export const PACKAGED_RENDERER = 'lib/renderer';

/** A .ts file in a checkout, and a .js file in lib/. */
const WORKER = new URL(`astro-worker${extname(import.meta.filename)}`, import.meta.url);
/** The package leaves these out, and no page reads them. */
const NOT_OF_PAGES = /^src\/(?:(?:cli|e2e|testing)\/|assets\/screenshot\.png)|\.test\.ts$|\/\./;

export function rendererIn(folder: string): Renderer {
  return { code: join(folder, 'code'), assets: join(folder, 'assets') };
}

function digestOf(root: string, paths: readonly string[]): string {
  const hash = createHash('sha256');
  for (const path of paths) hash.update(`${path}\0`).update(readFileSync(join(root, path)));
  return hash.digest('hex');
}

/** Files beside the packaged renderer, which say what it was compiled from. */
export function rendererRecords(root = packageRoot()): { path: string; text: string }[] {
  const sources = ['src/', 'schemas/']
    .flatMap((folder) => listFiles(root, folder))
    .filter((path) => !NOT_OF_PAGES.test(path));
  // It holds its dependencies. Only a checkout has a lock, and can change them.
  const lock = ['package-lock.json'].filter((path) => existsSync(join(root, path)));
  return [
    ...(lock.length > 0 ? [{ path: 'lock.sha256', text: digestOf(root, lock) }] : []),
    { path: 'sources.sha256', text: digestOf(root, sources.sort()) },
  ];
}

/** In a fork, an edit of a page has to show in the next build. */
export function hasCurrentRenderer(root = packageRoot()): boolean {
  return rendererRecords(root).every(({ path, text }) => {
    const file = join(root, PACKAGED_RENDERER, path);
    return existsSync(file) && readFileSync(file, 'utf8') === text;
  });
}

/** It has the manual and the browser tools, and none of the owner's pages. */
export function packagedRenderer(outline: Outline, root = packageRoot()): Renderer | undefined {
  const fits =
    outline.settings.pages.tools && outline.articles.every(({ section }) => section !== undefined);
  return fits && hasCurrentRenderer(root) ? rendererIn(join(root, PACKAGED_RENDERER)) : undefined;
}

async function compileInWorker(
  outline: Outline,
  root: string,
  signal: AbortSignal,
): Promise<Renderer | Problem[]> {
  const worker = new Worker(WORKER, { workerData: { outline, root } });
  // Ending the thread at once would leave the bundler's own threads writing in the work folder.
  signal.addEventListener('abort', () => {
    worker.postMessage('stop');
  });
  try {
    const [problems] = (await once(worker, 'message')) as [Problem[]];
    return problems.length > 0 ? problems : rendererIn(root);
  } finally {
    await worker.terminate();
  }
}

/** Compiles one in `root`, unless the package's will do. It never rejects. */
export async function provideRenderer(
  outline: Outline,
  root: string,
  signal: AbortSignal,
): Promise<Renderer | Problem[]> {
  try {
    return packagedRenderer(outline) ?? (await compileInWorker(outline, root, signal));
  } catch (error) {
    return failureProblems(error, root);
  }
}

export async function loadRenderer({ code }: Renderer): Promise<RenderPages> {
  const entry = pathToFileURL(join(code, ENTRY_FILE)).href;
  return ((await import(entry)) as { renderPages: RenderPages }).renderPages;
}
