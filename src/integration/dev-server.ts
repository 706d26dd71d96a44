import { dirname, sep } from 'node:path';
import type { ViteDevServer } from 'vite';
import { memoizeLast } from '../core/json/memoize.ts';
import type { Directory } from '../core/listing/listing.ts';
import { filePath } from '../core/listing/settings.ts';
import { OUTPUTS } from '../core/outputs/index.ts';
import type { Output } from '../core/outputs/output.ts';
import { type OutputFile, renderOutputs } from '../core/outputs/render.ts';
import { toolDetailsFiles, toolDetailsPath } from '../core/outputs/tool-details.ts';
import { decodePath } from '../core/text/urls.ts';
import { sourcePath } from '../node/package-root.ts';
import { formatProblems } from '../node/problem-text.ts';
import type { ProjectPaths } from '../node/project.ts';
import type { Site } from '../node/site/site.ts';
import { failureProblems } from './astro-failure.ts';

/** Editors save in several steps, and a checkout changes many files at once. */
const SETTLE_MS = 50;
/** The browser gets its page first. */
const AFTERWARDS_MS = 1000;

export function followProject(
  server: ViteDevServer,
  paths: ProjectPaths,
  { reload, afterwards }: { reload: () => void; afterwards: () => Promise<void> },
): void {
  const manual = sourcePath('pages/docs');
  const folders = [dirname(paths.catalog), manual];
  const isIn = (some: string[], path: string): boolean =>
    some.some((folder) => path.startsWith(folder + sep));
  const complain = (error: unknown): void => {
    process.stderr.write(formatProblems(failureProblems(error, paths.catalog)));
  };
  let timer: NodeJS.Timeout | undefined;
  const schedule = (work: () => void | Promise<void>, delay: number): void => {
    clearTimeout(timer);
    timer = setTimeout(() => void Promise.resolve().then(work).catch(complain), delay);
  };
  let hasNewArticles = false;
  const refresh = (): void => {
    reload();
    for (const { name, moduleGraph, hot } of Object.values(server.environments)) {
      if (hasNewArticles) moduleGraph.invalidateAll();
      // On this event, Astro forgets what getStaticPaths gave.
      if (hasNewArticles || name === 'client') hot.send({ type: 'full-reload' });
      else hot.send('astro:content-changed', {});
    }
    hasNewArticles = false;
    schedule(afterwards, AFTERWARDS_MS);
  };
  server.watcher.add(folders).on('all', (_event, path) => {
    if (!isIn(folders, path)) return;
    hasNewArticles ||= isIn([paths.pages, manual], path);
    schedule(refresh, SETTLE_MS);
  });
}

type ServedFile = Pick<OutputFile, 'mediaType' | 'text'>;

const filesOf = memoizeLast(
  (output: Output, directory: Directory) => renderOutputs(directory, [output]).files,
);

const firstStep = (path = ''): string | undefined => /^[^/]+/.exec(path)?.[0];

/** Renders only the outputs that the request could be for. */
function findFile({ directory }: Site, target = ''): ServedFile | undefined {
  const { settings, listings } = directory;
  const url = decodePath(target.replace(/\?.*/, '')) ?? '';
  // A route of the registry is a folder's index.
  const spellings = [url, url.replace(/\/?$/, '/index.html')];
  const isAt = (path: string): boolean => spellings.includes(`/${filePath(settings, path)}`);
  if (url.endsWith('.json')) {
    const [details] = toolDetailsFiles(listings.filter(({ id }) => isAt(toolDetailsPath(id))));
    if (details) return { mediaType: 'application/json', text: details.text };
  }
  const steps = url.split('/');
  return OUTPUTS.filter(({ path, setPath }) =>
    steps.some((step) => step === firstStep(path) || step === firstStep(setPath)),
  )
    .flatMap((output) => filesOf(output, directory))
    .find(({ path }) => isAt(path));
}

/** Pages link to files that only a build writes, such as the allowlists. */
export function serveFiles(server: ViteDevServer, currentSite: () => Site): void {
  server.middlewares.use((request, response, next) => {
    const file = findFile(currentSite(), request.url);
    if (file) response.setHeader('Content-Type', file.mediaType).end(file.text);
    else next();
  });
}
