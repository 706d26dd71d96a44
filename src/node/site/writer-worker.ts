// The thread of a TreeWriter. It answers once: at its first failure, or when it is told to finish.
import { parentPort, workerData } from 'node:worker_threads';
import { orProblem, type TreeFile, writeTree } from '../files.ts';

const folder = workerData as string;

parentPort?.on('message', (message: TreeFile[] | 'finish') => {
  const problem = orProblem(() => {
    if (message !== 'finish') writeTree(folder, message);
  });
  if (problem === undefined && message !== 'finish') return;
  parentPort?.postMessage(problem);
  parentPort?.close();
});
