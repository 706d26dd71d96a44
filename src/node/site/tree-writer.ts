// Writes a site's files from another thread. Creating them would be a fifth of a build.
import { once } from 'node:events';
import { extname } from 'node:path';
import { Worker } from 'node:worker_threads';
import type { Problem } from '../../core/problems/problem.ts';
import type { TreeFile } from '../files.ts';
import { ProblemsError } from '../problems-error.ts';

/** A .ts file in a checkout, and a .js file in lib/. */
const WORKER = new URL(`writer-worker${extname(import.meta.filename)}`, import.meta.url);
/** A message holds a copy of its files, and costs time of its own. */
const BATCH_BYTES = 500_000;

export class TreeWriter {
  readonly folder: string;
  /** Of all that it was given. */
  readonly paths: string[] = [];
  readonly #worker: Worker;
  readonly #answer: Promise<unknown[]>;
  #batch: TreeFile[] = [];
  #bytes = 0;

  constructor(folder: string) {
    this.folder = folder;
    this.#worker = new Worker(WORKER, { workerData: folder });
    this.#answer = once(this.#worker, 'message');
    // `finish` throws it.
    this.#answer.catch(() => undefined);
  }

  write(files: Iterable<TreeFile>): void {
    for (const { path, text } of files) {
      this.paths.push(path);
      this.#batch.push({ path, text });
      this.#bytes += text.length;
      if (this.#bytes > BATCH_BYTES) this.#flush();
    }
  }

  /** Waits until all is on the disk, and throws the first failure. */
  async finish(): Promise<void> {
    this.#flush();
    this.#worker.postMessage('finish');
    const [problem] = (await this.#answer) as [Problem | undefined];
    if (problem) throw new ProblemsError([problem]);
  }

  /** Drops what is not written yet. */
  async close(): Promise<void> {
    await this.#worker.terminate();
  }

  #flush(): void {
    this.#worker.postMessage(this.#batch);
    this.#batch = [];
    this.#bytes = 0;
  }
}
