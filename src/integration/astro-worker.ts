// The thread in which `build` compiles a renderer, while the main thread checks the catalog.
import { parentPort, workerData } from 'node:worker_threads';
import { failureProblems } from './astro-failure.ts';
import { compileRenderer } from './compile-renderer.ts';
import type { Outline } from './content.ts';

const { outline, root } = workerData as { outline: Outline; root: string };
const stop = new AbortController();
parentPort?.on('message', () => {
  stop.abort();
});

parentPort?.postMessage(
  await compileRenderer(outline, root, { signal: stop.signal }).then(
    () => [],
    (error: unknown) => failureProblems(error, root),
  ),
);
