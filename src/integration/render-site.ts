// How `build` uses two cores: this thread holds the model and renders, and another writes.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { setFlagsFromString } from 'node:v8';
import { listFiles, type TreeFile } from '../node/files.ts';
import { ProblemsError } from '../node/problems-error.ts';
import type { BuiltSite } from '../node/site/build.ts';
import { generatedFiles } from '../node/site/static-files.ts';
import { TreeWriter } from '../node/site/tree-writer.ts';
import { type Article, resizedPictureProblems } from './articles.ts';
import { failureProblems } from './astro-failure.ts';
import { finishWholeSite } from './built-site.ts';
import type { Content, Outline } from './content.ts';
import { loadRenderer, provideRenderer, type Renderer } from './renderer.ts';
import { indexFiles } from './search-index.ts';
import { siteDataOf } from './site-module.ts';

/** Returns the paths of the files that routes gave. */
async function writePages(
  site: Content,
  renderer: Renderer,
  writer: TreeWriter,
): Promise<string[]> {
  const renderPages = await loadRenderer(renderer);
  const waiting = new Map(site.articles.map((article) => [`${article.path}index.html`, article]));
  const articles = new Map<Article, string>();
  const paths: string[] = [];
  let index: Promise<TreeFile[]> = Promise.resolve([]);
  try {
    for await (const file of renderPages(siteDataOf(site))) {
      writer.write([file]);
      paths.push(file.path);
      const article = waiting.get(file.path);
      if (article) articles.set(article, Buffer.from(file.text).toString());
      if (waiting.delete(file.path) && waiting.size === 0) {
        index = indexFiles(site.articles, (one) => articles.get(one) ?? '');
        // Its failure is thrown below.
        index.catch(() => undefined);
      }
      // Pagefind is another process, and waits for this one to read its answers.
      await setImmediate();
    }
  } finally {
    writer.write(await index);
  }
  const [missing] = waiting.keys();
  if (missing !== undefined) throw new Error(`The page ${missing} was not rendered.`);
  const problems = [...articles].flatMap(([article, html]) =>
    resizedPictureProblems(article, html),
  );
  if (problems.length > 0) throw new ProblemsError(problems);
  return paths;
}

async function writeSite(
  site: Content,
  renderer: Renderer,
  writer: TreeWriter,
  root: string,
): Promise<BuiltSite> {
  const { folder } = writer;
  // A copy would take over the permissions of a read-only package.
  for (const path of listFiles(renderer.assets))
    writer.write([{ path, text: readFileSync(join(renderer.assets, path)) }]);
  writer.write(generatedFiles(site));
  const ours = await writePages(site, renderer, writer);
  await writer.finish();
  const publicFolder = site.paths.public ?? join(root, 'public');
  const fileCount = finishWholeSite(site, { folder, publicFolder, ours, hosts: [] }, writer.paths);
  return { site, folder, fileCount };
}

/** Builds the site in `root`, and returns where it is. `load` gives nothing to call that off. */
export async function renderSite(
  outline: Outline,
  root: string,
  load: () => Promise<Content | undefined>,
): Promise<BuiltSite | undefined> {
  // Pages leave much garbage, and V8 would let the heap grow to several times the model first.
  setFlagsFromString('--heap-growing-percent=60');
  const stop = new AbortController();
  const provided = provideRenderer(outline, root, stop.signal);
  const writer = new TreeWriter(join(root, 'dist'));
  try {
    const site = await load();
    if (!site) return undefined;
    const renderer = await provided;
    if (Array.isArray(renderer)) throw new ProblemsError(renderer);
    return await writeSite(site, renderer, writer, root).catch((error: unknown) => {
      throw new ProblemsError(failureProblems(error, root));
    });
  } finally {
    stop.abort();
    // Nothing may be writing in the work folder while it is removed.
    await Promise.all([provided, writer.close()]);
  }
}
