// The tests drive real Chromium and nginx, and make certificates with OpenSSL. Run as a script,
// this installs whichever is missing.
import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';

/** @param {string[]} names */
function findOnPath(names) {
  // Debian puts nginx in /usr/sbin, which is not on an ordinary user's PATH.
  const folders = [...(process.env.PATH ?? '').split(delimiter), '/usr/sbin'];
  return names.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync);
}

export function findChromium() {
  return process.env.CHROMIUM_PATH || findOnPath(['chromium', 'chromium-browser', 'google-chrome']);
}

export function findNginx() {
  return process.env.NGINX_PATH || findOnPath(['nginx']);
}

/** @param {string[]} packages */
function installFromDebian(packages) {
  const asRoot = process.getuid?.() === 0 ? ['env'] : ['sudo', 'env'];
  return [['update'], ['install', '--yes', '--no-install-recommends', ...packages]].every(
    (args) => {
      const [command = '', ...rest] = [
        ...asRoot,
        'DEBIAN_FRONTEND=noninteractive',
        'apt-get',
        '-qq',
        ...args,
      ];
      return spawnSync(command, rest, { stdio: 'inherit' }).status === 0;
    },
  );
}

if (process.argv[1] === import.meta.filename) {
  const found = { chromium: findChromium(), nginx: findNginx(), openssl: findOnPath(['openssl']) };
  const missing = Object.entries(found).flatMap(([name, path]) => (path ? [] : name));
  if (missing.length > 0) {
    console.error(`The tests need ${missing.join(' and ')}. Installing with apt-get.`);
    if (!findOnPath(['apt-get']) || !installFromDebian(missing)) {
      console.error(`Install ${missing.join(' and ')}, or set CHROMIUM_PATH and NGINX_PATH.`);
      process.exitCode = 1;
    }
  }
}
