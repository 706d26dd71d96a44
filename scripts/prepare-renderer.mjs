// Runs package-renderer.ts, which needs a Node that Astro runs on. Without its result a build is
// only slower, so installing goes on in any case.
import { spawnSync } from 'node:child_process';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { findNewNode } from '../src/node/toolchain.js';

const node = findNewNode();
const script = join(import.meta.dirname, 'package-renderer.ts');
// Astro writes the value of a variable into the bundle wherever the code has its name.
const env = { NODE_ENV: 'production', TMPDIR: tmpdir() };
// Standard output is npm's, which may be printing JSON.
if (!node || spawnSync(node, [script], { env, stdio: ['ignore', 2, 2] }).status !== 0)
  console.error("The site's pages were not compiled ahead, so each build will compile them.");
