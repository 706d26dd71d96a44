// The programs that the tests drive.
import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { findInCache, installInCache } from '../src/node/toolchain.js';

/** @param {string[]} names */
function findOnPath(...names) {
  // Debian puts nginx in /usr/sbin, which is not on an ordinary user's PATH.
  const folders = [...(process.env.PATH ?? '').split(delimiter), '/usr/sbin'];
  return names
    .flatMap((name) => [name, `${name}.exe`])
    .flatMap((name) => folders.map((folder) => join(folder, name)))
    .find(existsSync);
}

export const findChromium = () =>
  process.env.CHROMIUM_PATH || findOnPath('chromium', 'chromium-browser', 'google-chrome');

export const findNginx = () => process.env.NGINX_PATH || findOnPath('nginx');

/** One that starts: .NET needs libraries that a machine may lack. */
export function findPowerShell() {
  const cached = findInCache('powershell');
  return [findOnPath('pwsh'), cached && join(cached, 'bin/pwsh')].find(
    (path) =>
      path &&
      spawnSync(path, ['-NoProfile', '-Command', 'exit'], { env: POWERSHELL_ENV }).status === 0,
  );
}

/** It otherwise reports to Microsoft, and asks for updates. */
export const POWERSHELL_ENV = {
  ...process.env,
  POWERSHELL_TELEMETRY_OPTOUT: '1',
  POWERSHELL_UPDATECHECK: 'Off',
};

/** By the name of their conda-forge package, with a version that the tests pass with. */
const CONDA_PROGRAMS = { uv: '0.12', actionlint: '1.7', zizmor: '1.23' };

/** Debian has none of these, so even CI skips their tests where conda-forge's cannot be had. */
export function installCondaPrograms() {
  if (!findPowerShell()) installInCache('powershell', 'powershell=7', 'Setting up PowerShell');
  for (const [name, version] of Object.entries(CONDA_PROGRAMS)) {
    if (!findOnPath(name) && !findInCache(name))
      installInCache(name, `${name}=${version}`, `Setting up ${name}`);
  }
}

/**
 * Adds our copy to this process's PATH, unless the machine has its own.
 * @param {keyof typeof CONDA_PROGRAMS} name
 * @returns {boolean} Whether the program starts.
 */
export function putOnPath(name) {
  const cached = findInCache(name);
  if (cached && !findOnPath(name)) process.env.PATH += delimiter + join(cached, 'bin');
  return spawnSync(name, ['--version']).status === 0;
}

/** By the name of their Debian package. */
const PROGRAMS = {
  chromium: { find: findChromium, tests: 'the browser tests' },
  nginx: { find: findNginx, tests: 'the tests behind nginx' },
  openssl: { find: () => findOnPath('openssl'), tests: 'the tests of live snapshots' },
  // It exists for Linux only.
  bubblewrap: {
    find: () => process.platform !== 'linux' || findOnPath('bwrap'),
    tests: 'the tests of the sandbox',
  },
  git: { find: () => findOnPath('git'), tests: 'the tests of diff against git' },
};

export const missingPrograms = () =>
  Object.entries(PROGRAMS).flatMap(([name, { find, tests }]) => (find() ? [] : { name, tests }));

/**
 * For `skipIf`. It prints a notice when it skips, and in CI it throws.
 * @param {keyof typeof PROGRAMS} name
 */
export function lacksProgram(name) {
  const { find, tests } = PROGRAMS[name];
  if (find()) return false;
  if (process.env.CI) throw new Error(`${name} is not installed, and CI does not skip ${tests}.`);
  console.warn(`Skipped: ${tests}, since ${name} is not installed.`);
  return true;
}

/** Does nothing on a machine without apt-get. */
export function installMissingPrograms() {
  const packages = missingPrograms().map(({ name }) => name);
  if (packages.length === 0 || !findOnPath('apt-get')) return;
  console.error(`The tests need ${packages.join(' and ')}. Installing with apt-get.`);
  const asRoot = process.getuid?.() === 0 ? [] : ['sudo'];
  const aptGet = [...asRoot, 'env', 'DEBIAN_FRONTEND=noninteractive', 'apt-get', '-qq'];
  for (const args of [['update'], ['install', '--yes', '--no-install-recommends', ...packages]]) {
    const [command = '', ...rest] = [...aptGet, ...args];
    if (spawnSync(command, rest, { stdio: 'inherit' }).status !== 0) return;
  }
}
