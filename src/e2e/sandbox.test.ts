import { execFileSync, spawnSync } from 'node:child_process';
import { chmodSync, existsSync, readdirSync } from 'node:fs';
import { createServer } from 'node:http';
import { dirname, join } from 'node:path';
import { afterAll, describe, expect, it } from 'vitest';
import { lacksProgram, putOnPath } from '../../scripts/test-programs.mjs';
import { projectPaths } from '../node/project.ts';
import { confine, sandboxObstacle } from '../node/sandbox/bubblewrap.ts';
import { installNpm } from '../node/sandbox/install-npm.ts';
import { installPython } from '../node/sandbox/install-python.ts';
import { readPackageRun } from '../node/sandbox/package-run.ts';
import { findSnapshotOption } from '../node/snapshot/subject.ts';
import { takeUntrusted } from '../node/snapshot/untrusted.ts';
import { runCli } from '../testing/cli.ts';
import { entryRunning, secretField, signingIn, textField } from '../testing/entries.ts';
import { listen } from '../testing/loopback.ts';
import { hostMcpServers, STDIO_SERVER } from '../testing/mcp-servers.ts';
import {
  catalogOf,
  readJsonFile,
  scratchFolder,
  scratchProject,
  writeFiles,
} from '../testing/places.ts';
import { hostPackages } from '../testing/prying-packages.ts';

const LIST = 'integrations/tools/acme/api.json';
const KEY = 'plain-words-only';
const UNSEEN = { home: null, project: null, port: false };
const SEEN = { home: 'of the home', project: 'of the project', port: true };

/** Containers often forbid user namespaces, and no package installs them. */
function skipsFor(reason) {
  if (reason) console.warn(`Skipped: tests of the sandbox, since ${reason}.`);
  return Boolean(reason);
}
const lacksSandbox = lacksProgram('bubblewrap') || skipsFor(sandboxObstacle());
const lacksUv = skipsFor(
  (!putOnPath('uv') || spawnSync('python3', ['--version']).error) &&
    'uv or Python is not installed',
);

const registry = await hostPackages();
const service = await listen(createServer((_, response) => response.end()));
afterAll(() => [registry, service].forEach(({ close }) => close()));

/** The registry is set in the project's .npmrc, and nothing of this machine's settings applies. */
function project(line, { pins = {}, envFields = [] } = {}) {
  const home = scratchFolder({ 'private.txt': SEEN.home });
  const cwd = scratchFolder({
    'package.json': {},
    'private.txt': SEEN.project,
    '.npmrc': `registry=${registry.origin}/\n`,
  });
  const words = [
    ...line.split(' '),
    join(home, 'private.txt'),
    join(cwd, 'private.txt'),
    String(service.port),
  ];
  const fields = {
    envFields: [secretField('ACME_KEY'), ...envFields],
    argFields: [textField('folder')],
  };
  writeFiles(cwd, {
    'integrations/catalog/acme.json': entryRunning(words, fields),
    'integrations/catalog.lock.json': { lockVersion: 1, packages: pins },
  });
  const inherited = Object.keys(process.env).filter((name) =>
    /^(?:npm_config|uv|xdg)_|_proxy$/i.test(name),
  );
  const env = {
    ...Object.fromEntries(inherited.map((name) => [name, undefined])),
    npm_config_globalconfig: join(home, 'global.npmrc'),
    UV_DEFAULT_INDEX: `${registry.origin}/simple`,
    UV_NO_CONFIG: '1',
    HOME: home,
    TMPDIR: scratchFolder(),
    ACME_KEY: KEY,
    ACME_FOLDER: cwd,
  };
  return { cwd, env };
}

const pinOf = (key) => ({
  pins: { [key]: { version: '1.0.0', changedOn: '2026-12-01' } },
});
const sandboxed = (place, ...flags) => runCli(['snapshot', 'acme', '--sandbox', ...flags], place);
const marker = () => join(scratchFolder(), 'ran');

async function seenBy(running, { cwd }) {
  const { code, output } = await running;
  expect(code, output).toBe(0);
  return JSON.parse(readJsonFile(cwd, LIST).tools[0].definition.description);
}

async function expectRefusal(place, message) {
  const { code, output } = await sandboxed(place);
  expect(output).toMatch(message);
  expect(output).not.toContain(registry.origin);
  expect(code).toBe(1);
  expect(existsSync(join(place.cwd, LIST))).toBe(false);
}

describe.skipIf(lacksSandbox).concurrent('an npm package in the sandbox', () => {
  registry.publishNpm('prying');
  registry.publishNpm('orphan', { dependencies: { absent: '^2.0.0' } });

  it('reaches nothing that it reaches outside, and gets no value of the user', async () => {
    const place = project('npx -y prying', pinOf('npm:prying'));
    expect(await seenBy(sandboxed(place), place)).toEqual({
      ...UNSEEN,
      wrote: null,
      ownHome: [],
      folder: [],
      key: 'DUMMY-VALUE-FOR-SNAPSHOT',
      variables: ['ACME_KEY', 'HOME', 'LANG', 'PATH', 'PWD'],
      settings: null,
    });
    const list = readJsonFile(place.cwd, LIST);
    expect(list.takenFrom).toMatch(/^npx -y prying@1\.0\.0 .* \{folder\}$/);
    expect(list.caveat).toContain('no network, and dummy values for ACME_KEY and ACME_FOLDER');
    expect(JSON.stringify(list)).not.toMatch(/mcp-directory-sandbox|bwrap/);
    expect(readdirSync(place.env.TMPDIR).filter((name) => name.includes('sandbox'))).toEqual([]);

    const outside = await seenBy(runCli(['snapshot', 'acme', '--yes'], place), place);
    expect(outside).toMatchObject({ ...SEEN, wrote: true, key: KEY.toUpperCase() });
  });

  it('says that a server needs the network, and gives it only that on a flag', async () => {
    const place = project('npx -y prying@1.0.0', { envFields: [textField('ONLINE_ONLY')] });
    await expectRefusal(place, /seems to need the network.*--allow-network/);
    expect(await seenBy(sandboxed(place, '--allow-network'), place)).toMatchObject({
      ...UNSEEN,
      port: true,
    });
  });

  it('runs no install script, of the package or of a dependency', async () => {
    const [own, theirs] = [marker(), marker()];
    registry.publishNpm('helper', { scripts: { preinstall: `touch "${theirs}"` } });
    registry.publishNpm('scripted', {
      scripts: { postinstall: `touch "${own}"` },
      dependencies: { helper: '1.0.0' },
    });
    const place = project('npx -y --package scripted@1.0.0 scripted');
    place.env.npm_config_ignore_scripts = 'false';
    place.env.npm_config_dangerously_allow_all_scripts = 'true';
    await seenBy(sandboxed(place), place);
    expect([own, theirs].map(existsSync)).toEqual([false, false]);
    await seenBy(runCli(['snapshot', 'acme', '--yes'], place), place);
    expect([own, theirs].map(existsSync)).toEqual([true, true]);
  });

  it.skipIf(lacksProgram('git')).each(['git+file://', 'file:'])(
    'refuses a dependency from %s, and runs no prepare script',
    async (scheme) => {
      const ran = marker();
      const cwd = scratchFolder({
        'package.json': { name: 'inner', version: '1.0.0', scripts: { prepare: `touch "${ran}"` } },
      });
      const author = ['-c', 'user.name=Test', '-c', 'user.email=test@example.com'];
      for (const args of [['init'], ['add', '.'], [...author, 'commit', '-m', 'Add']])
        execFileSync('git', args, { cwd, stdio: 'ignore' });
      const name = `needs-${scheme.slice(0, 3)}`;
      registry.publishNpm(name, { dependencies: { inner: scheme + cwd } });
      await expectRefusal(project(`npx -y ${name}@1.0.0`), 'a dependency from git or a local path');
      expect(existsSync(ran)).toBe(false);
    },
  );

  it.each([
    ['npx -y prying', 'has no exact version'],
    ['npx -y absent@1.0.0', 'could not install absent@1.0.0 (E404)'],
    ['npx -y orphan@1.0.0', 'It found no absent@^2.0.0.'],
    ['npx -y -p prying@1.0.0 sh', 'has no program "sh"'],
  ])('explains why it cannot install %s', (line, message) => expectRefusal(project(line), message));

  it('hides a project that lies within a mounted folder, and gives a session of its own', () => {
    const outer = scratchFolder({ 'project/private.txt': '', 'public.txt': '' });
    const script = `const [, , , , , session] = fs.readFileSync('/proc/self/stat', 'utf8').split(' ');
      console.log(JSON.stringify({ session, mounted: fs.readdirSync('/mounted', { recursive: true }), share: fs.readdirSync('/usr/share/doc'), node: fs.readdirSync(path.dirname(process.execPath)), variables: fs.readFileSync('/proc/1/environ', 'utf8') }))`;
    const { command, args } = confine(
      { command: 'node', args: ['-e', script], env: {} },
      {
        mounts: [[outer, '/mounted']],
        hidden: [join(outer, 'project'), '/usr/share/doc'],
        folders: [],
      },
    );
    const seen = JSON.parse(execFileSync(command, args, { encoding: 'utf8' }));
    expect(seen).toMatchObject({ mounted: ['project', 'public.txt'], share: [], variables: '' });
    // A session whose leader is outside the sandbox shows as 0.
    expect(seen.session).not.toBe('0');
    if (dirname(process.execPath) !== '/usr/bin') expect(seen.node).toEqual(['node']);
  });
});

describe.skipIf(lacksSandbox || lacksUv).concurrent('a Python package in the sandbox', () => {
  it('reaches nothing that it reaches outside, and runs no code as it is installed', async () => {
    const ran = marker();
    const hook = `import os; os.path.isdir(${JSON.stringify(dirname(ran))}) and open(${JSON.stringify(ran)}, 'w')\n`;
    registry.publishWheel('prying', { 'hook.pth': hook });
    const place = project('uvx prying@1.0.0');
    place.env.UV_COMPILE_BYTECODE = '1';
    expect(await seenBy(sandboxed(place), place)).toEqual(UNSEEN);
    expect(existsSync(ran)).toBe(false);

    const control = project(
      `uvx --no-config --default-index ${registry.origin}/simple prying@1.0.0`,
    );
    expect(await seenBy(runCli(['snapshot', 'acme', '--yes'], control), control)).toEqual(SEEN);
  });

  it('builds no source package', async () => {
    const ran = marker();
    registry.publishSource('unbuilt', `open(${JSON.stringify(ran)}, 'w')`);
    await expectRefusal(
      project('uvx unbuilt@1.0.0'),
      /could not install unbuilt==1.0.0 from wheels.*no usable wheels/,
    );
    expect(existsSync(ran)).toBe(false);
  });
});

describe.concurrent('an integrity hash', () => {
  const WRONG = { kind: 'integrity' };
  function install(installer, line, integrity, ...flags) {
    const [command, ...args] = line.split(' ');
    const run = readPackageRun({ command, args, env: {} });
    run.installArgs.push(...flags);
    return installer(run, { scratch: scratchFolder(), integrity, seconds: 200 });
  }

  it('has to match an npm package', async () => {
    const [first, second] = ['first', 'second'].map((name) => registry.publishNpm(name));
    const npm = (name, integrity) =>
      install(
        installNpm,
        `npx --registry ${registry.origin} ${name}@1.0.0`,
        integrity,
        `--cache=${scratchFolder()}`,
        '--noproxy=127.0.0.1',
        '--fetch-retries=0',
      );
    // The registry still states the hash of the lock for this one.
    registry.files.set('/second.tgz', registry.files.get('/first.tgz'));
    await Promise.all([
      expect(npm('first', first)).resolves.toMatchObject({
        program: join('node_modules/.bin/first'),
      }),
      expect(npm('first', second)).rejects.toMatchObject(WRONG),
      expect(npm('second', second)).rejects.toMatchObject(WRONG),
    ]);
  });

  it.skipIf(lacksUv)('has to match a wheel', async () => {
    const [first, second] = ['first', 'second'].map(
      (name) => `sha256-${registry.publishWheel(name).toString('base64')}`,
    );
    const uv = (integrity) =>
      install(
        installPython,
        `uvx --default-index ${registry.origin}/simple first@1.0.0`,
        integrity,
        '--no-cache',
        '--no-config',
      );
    await expect(uv(`${second} ${first}`)).resolves.toHaveProperty('program');
    await expect(uv(second)).rejects.toMatchObject(WRONG);
  });
});

describe.concurrent('where there is no sandbox', () => {
  it.each([
    ['docker run -i acme/server:1.0.0', /no sandbox for it: /],
    ['npx --userconfig x prying@1.0.0', /no sandbox for it: its launcher flag "--userconfig"/],
    ['uvx --python ./own prying@1.0.0', /no sandbox for it: its launcher flag "--python"/],
  ])('does not run %s', (line, message) => expectRefusal(project(line), message));

  it('runs a plain command only on a flag', async () => {
    const cwd = scratchProject([entryRunning([process.execPath, STDIO_SERVER, 'plain'])]);
    await expectRefusal({ cwd }, /not a known package launcher[^]*--allow-unsandboxed/);
    expect(existsSync(join(cwd, 'pids.json'))).toBe(false);
    expect((await sandboxed({ cwd }, '--allow-unsandboxed')).code).toBe(0);
    expect(readJsonFile(cwd, LIST).caveat).toContain('with no sandbox');
  });

  it.skipIf(process.platform !== 'linux')(
    'says why bubblewrap fails, and on a flag still gives no value of the user',
    async () => {
      registry.publishNpm('bare');
      const place = project('npx -y bare@1.0.0');
      const programs = scratchFolder({
        bwrap: '#!/bin/sh\necho "bwrap: No permissions" >&2\nexit 1\n',
      });
      chmodSync(join(programs, 'bwrap'), 0o755);
      place.env.PATH = `${programs}:${process.env.PATH}`;
      await expectRefusal(place, 'user namespaces are forbidden (bwrap: No permissions)');
      const seen = await seenBy(sandboxed(place, '--allow-unsandboxed'), place);
      expect(seen).toMatchObject({ ...SEEN, folder: [], key: 'DUMMY-VALUE-FOR-SNAPSHOT' });
    },
  );
});

describe.skipIf(lacksProgram('openssl'))('a hosted server', () => {
  it('gets credentials only on a flag', async ({ onTestFinished }) => {
    const host = await hostMcpServers(scratchFolder(), KEY);
    onTestFinished(host.close);
    const transport = { kind: 'shttp', url: `${host.origin}/shttp/plain` };
    const cwd = scratchProject([signingIn({ strategy: 'bearer' }, transport)]);
    const place = { cwd, env: { ACME_TOKEN: KEY, NODE_EXTRA_CA_CERTS: host.certificate } };
    await expectRefusal(place, /wants a sign-in[^]*--use-credentials/);
    expect((await sandboxed(place, '--use-credentials')).code).toBe(0);
  });

  it('is told apart from one that no longer answers', async () => {
    const { host, close } = await listen(createServer());
    close();
    const catalog = catalogOf([
      signingIn({ strategy: 'none' }, { kind: 'shttp', url: `https://${host}/mcp` }),
    ]);
    const subject = findSnapshotOption(projectPaths(catalog), 'acme');
    expect(await takeUntrusted(subject)).toMatchObject({ failure: 'unreachable' });
  });
});
