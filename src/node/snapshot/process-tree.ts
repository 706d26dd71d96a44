import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { isSystemError, listFolder } from '../files.ts';

/** Each process with its parent. Slim Linux images have no ps, and macOS has no /proc. */
function processTable(): [pid: number, parent: number][] {
  if (process.platform !== 'linux') {
    const listed = spawnSync('ps', ['-A', '-o', 'pid=', '-o', 'ppid='], { encoding: 'utf8' });
    if (listed.error) return [];
    return Array.from(listed.stdout.matchAll(/(\d+) +(\d+)/g), ([, pid, parent]) => [
      Number(pid),
      Number(parent),
    ]);
  }
  return listFolder('/proc').flatMap(({ name }): [number, number][] => {
    if (!/^\d+$/.test(name)) return [];
    try {
      // The fields are: pid (name) state parent. The name may hold brackets and spaces.
      const stat = readFileSync(`/proc/${name}/stat`, 'utf8');
      return [[Number(name), Number(stat.slice(stat.lastIndexOf(')')).split(' ')[2])]];
    } catch (error) {
      if (isSystemError(error)) return [];
      throw error;
    }
  });
}

function descendantsOf(root: number): number[] {
  const table = processTable();
  const family = new Set([root]);
  for (const member of family) {
    for (const [pid, parent] of table) if (parent === member) family.add(pid);
  }
  return [...family].slice(1);
}

/**
 * Notes who descends from a process that leads its own group, and gives a function that signals
 * them all. Call it while the leader lives: a child that left the group can be found only then.
 */
export function treeSignaller(leader: number): (signal: NodeJS.Signals) => void {
  if (process.platform === 'win32') {
    return () => spawnSync('taskkill', ['/pid', String(leader), '/t', '/f']);
  }
  const members = [-leader, ...descendantsOf(leader)];
  return (signal) => {
    for (const pid of members) {
      try {
        process.kill(pid, signal);
      } catch (error) {
        // It has ended already.
        if (!isSystemError(error)) throw error;
      }
    }
  };
}
