// On an old Node, links a new one into node_modules/.bin, where every later npm script finds it.
import { rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { isNodeNewEnough, provideNewNode } from '../src/node/toolchain.js';

const isInstalling = process.env.npm_lifecycle_event === 'prepare';
// npm sets this while it prepares a git dependency, which needs only the compiled command line.
const isDependency = process.env._PACOTE_NO_PREPARE_ !== undefined;

if (!isNodeNewEnough() && !isDependency) {
  const node = provideNewNode();
  if (node === undefined) {
    process.exitCode = isInstalling ? 0 : 1;
  } else {
    const link = join(import.meta.dirname, '../node_modules/.bin/node');
    rmSync(link, { force: true });
    symlinkSync(node, link);
  }
}
