// Astro needs a newer Node than many machines have. This file is plain JavaScript, since it has
// to run on the old one before anything is compiled.
import { spawnSync } from 'node:child_process';
import { existsSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';

const MIN_NODE = '22.23.4';
const ADVICE = `Building needs Node ${MIN_NODE} or later, and this is ${process.versions.node}: install Node 24, or install micromamba and run this again.`;

/** @returns {boolean} */
export function isNodeNewEnough() {
  return process.versions.node.localeCompare(MIN_NODE, 'en', { numeric: true }) >= 0;
}

/** @param {string} name */
function cacheFolder(name) {
  return join(process.env.XDG_CACHE_HOME || join(homedir(), '.cache'), 'mcp-directory', name);
}

/** Written last, so that an interrupted installation is not taken for a whole one. */
const COMPLETE = '.complete';

/**
 * @param {string} name
 * @returns {string | undefined} The folder in the user's cache that `installInCache` filled.
 */
export function findInCache(name) {
  const prefix = cacheFolder(name);
  return existsSync(join(prefix, COMPLETE)) ? prefix : undefined;
}

/**
 * Installs a package of conda-forge, if the machine has micromamba.
 * @param {string} name The folder's.
 * @param {string} spec
 * @param {string} notice
 * @returns {string | undefined} The folder, if that worked.
 */
export function installInCache(name, spec, notice) {
  if (spawnSync('micromamba', ['--version']).status !== 0) return undefined;
  const prefix = cacheFolder(name);
  console.error(`${notice} from conda-forge, once, in ${prefix}`);
  const channel = ['--override-channels', '--channel', 'conda-forge'];
  const create = ['create', '--yes', '--quiet', '--prefix', prefix, ...channel, spec];
  if (spawnSync('micromamba', create, { stdio: ['ignore', 2, 2] }).status !== 0) return undefined;
  writeFileSync(join(prefix, COMPLETE), '');
  return prefix;
}

/** @param {string} prefix */
const nodeIn = (prefix) => join(prefix, process.platform === 'win32' ? 'node.exe' : 'bin/node');

/** @returns {string | undefined} A Node that is new enough and already there. */
export function findNewNode() {
  if (isNodeNewEnough()) return process.execPath;
  const prefix = findInCache('node-24');
  return prefix && nodeIn(prefix);
}

/**
 * Finds Node 24 in the user's cache, or installs it there from conda-forge.
 * @returns {string | undefined} Its path. Without one, the user has been told what to install.
 */
export function provideNewNode() {
  const notice = `Node ${process.versions.node} is too old for Astro. Setting up Node 24`;
  const prefix = findInCache('node-24') ?? installInCache('node-24', 'nodejs=24', notice);
  if (prefix) return nodeIn(prefix);
  console.error(ADVICE);
  return undefined;
}

/** @returns {number} The exit code of this same command on the new Node. */
export function rerunOnNewNode() {
  const node = provideNewNode();
  return node === undefined
    ? 1
    : (spawnSync(node, process.argv.slice(1), { stdio: 'inherit' }).status ?? 1);
}
