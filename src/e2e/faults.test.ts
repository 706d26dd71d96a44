import { spawnSync } from 'node:child_process';
import { readdirSync, rmSync, watch } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, test } from 'vitest';
import { CLI, dieAt, failure, run, runCli, runJson, startCli } from '../testing/cli.ts';
import { hostedEntry } from '../testing/entries.ts';
import { copyOf, readTree, scratchFolder, scratchProject, writeFiles } from '../testing/places.ts';

const server = (id, description = 'First.') => hostedEntry(id, { description });
const edit = (cwd, id, description) =>
  writeFiles(cwd, { [`integrations/catalog/${id}.json`]: server(id, description) });
const served = (cwd) => readTree(join(cwd, 'public/.well-known'));

const canMount =
  spawnSync('unshare', ['-rm', 'mount', '-t', 'tmpfs', 'none', scratchFolder()]).status === 0;
if (!canMount)
  console.warn('Skipped: full and read-only disks, since this user cannot make a mount namespace.');

/** Runs a shell script in a mount namespace of its own. `cli` is the command line. */
const withMounts = (cwd, script) =>
  run('unshare', ['-rm', 'bash', '-c', `cli() { "$NODE" "$CLI" "$@"; }; ${script}`], {
    cwd,
    env: { NODE: process.execPath, CLI },
  });

describe('generate', () => {
  /** A generated project in which one entry has since been edited, one added and one removed. */
  let changed;
  beforeAll(async () => {
    changed = scratchProject([server('edited'), server('removed')]);
    await runCli(['generate'], { cwd: changed });
    edit(changed, 'edited', 'Second.');
    edit(changed, 'added');
    rmSync(join(changed, 'integrations/catalog/removed.json'));
  });

  test('killed at any step leaves whole files, and the next run mends all without --force', async () => {
    const [finished, expected] = [copyOf(changed), scratchProject([server('edited', 'Third.')])];
    await Promise.all([finished, expected].map((cwd) => runCli(['generate'], { cwd })));
    const [before, after] = [served(changed), served(finished)];

    let step = 1;
    for (; ; step += 1) {
      const cwd = copyOf(changed);
      if ((await dieAt(step, 'generate', cwd)) === 0) break;
      expect(readTree(join(cwd, 'integrations'))).toEqual(readTree(join(changed, 'integrations')));
      for (const [path, text] of Object.entries(served(cwd)))
        expect([before[path], after[path]], `step ${step}`).toContain(text);

      // After more edits, what the killed run wrote is neither wanted nor in the manifest.
      edit(cwd, 'edited', 'Third.');
      rmSync(join(cwd, 'integrations/catalog/added.json'));
      expect(await runJson(['generate'], { cwd }), `step ${step}`).toMatchObject({
        code: 0,
        problems: [],
      });
      expect(readTree(join(cwd, 'public')), `step ${step}`).toEqual(
        readTree(join(expected, 'public')),
      );
    }
    expect(step).toBeGreaterThan(15);
  });

  test('run four times at once gives the result of one run', async () => {
    const cwd = scratchProject(
      Array.from({ length: 200 }, (_, index) => server(`server-${index}`)),
    );
    const results = await Promise.all([1, 2, 3, 4].map(() => runJson(['generate'], { cwd })));
    expect(results.map(({ code, written }) => [code, written.length]).sort()).toEqual([
      [0, 0],
      [0, 0],
      [0, 0],
      [0, 402],
    ]);
    expect(readdirSync(join(cwd, 'public'))).toEqual(['.well-known']);
  });

  test.skipIf(!canMount)(
    'on a full disk says so, changes nothing, and works once there is room',
    async () => {
      const cwd = copyOf(changed);
      const { stdout, stderr } = await withMounts(
        cwd,
        `mkdir disk && mount -t tmpfs -o size=48k none disk && cp -r public disk/
       cli generate --out disk/public; echo "exit $?"; diff -r public disk/public && echo unchanged
       mount -o remount,size=1m disk && cli generate --out disk/public > /dev/null; echo "exit $?"`,
      );
      expect(stderr).toMatch(/^disk\/public.*\n {2}error +The disk is full\./);
      expect(stdout).toMatch(/exit 1\nunchanged\nexit 0\n$/);
    },
  );
});

describe('build', () => {
  let built;
  let lastGood;
  const siteOf = (cwd) => readTree(join(cwd, 'dist'));
  const pageOf = (cwd) => siteOf(cwd)['integrations/acme/index.html'];
  const leftovers = (cwd) => readdirSync(cwd).filter((name) => name.startsWith('.'));

  beforeAll(async () => {
    built = scratchProject([server('acme')]);
    await runCli(['build'], { cwd: built });
    lastGood = siteOf(built);
    edit(built, 'acme', 'Second.');
  });

  test('killed as it starts, renders or swaps keeps the last good site, and two runs at once then mend all', async () => {
    const cwd = copyOf(built);
    const { child, ended } = startCli(['build'], { cwd });
    const watcher = watch(
      cwd,
      (_event, name) => name === '.dist.building' && child.kill('SIGKILL'),
    );
    expect((await ended).code).toBeNull();
    watcher.close();
    expect(siteOf(cwd)).toEqual(lastGood);

    expect(await dieAt(2, 'build', cwd, { DIE_ON_PATH: '.well-known/mcp' })).toBeNull();
    expect(siteOf(cwd)).toEqual(lastGood);

    // Between its two renames the last site is set aside whole, and the next run puts it back first.
    expect(
      await dieAt(1, 'build', cwd, { DIE_IN: 'renameSync', DIE_ON_PATH: '.building/dist' }),
    ).toBeNull();
    expect(readTree(join(cwd, '.dist.building/previous'))).toEqual(lastGood);

    const results = await Promise.all([1, 2].map(() => runCli(['build'], { cwd })));
    expect(results.map(({ code }) => code)).toEqual([0, 0]);
    expect(pageOf(cwd)).toContain('Second.');
    expect(leftovers(cwd)).toEqual([]);
  });

  test('keeps what no build wrote, even if it is killed while it moves that', async () => {
    const cwd = copyOf(built);
    const own = {
      '.git/HEAD': 'ref: refs/heads/pages',
      CNAME: 'example.com',
      'docs/plan.pdf': '%PDF',
    };
    writeFiles(join(cwd, 'dist'), own);
    rmSync(join(cwd, 'integrations/catalog/acme.json'));
    edit(cwd, 'other');
    expect(
      await dieAt(2, 'build', cwd, { DIE_IN: 'renameSync', DIE_ON_PATH: 'previous/' }),
    ).toBeNull();
    const { kept } = await runJson(['build'], { cwd });
    expect(kept.sort()).toEqual(['.git', 'CNAME', 'docs/plan.pdf']);
    expect(siteOf(cwd)).toMatchObject(own);
    expect(Object.keys(siteOf(cwd)).filter((path) => path.includes('acme'))).toEqual([]);
    expect(leftovers(cwd)).toEqual([]);

    writeFiles(cwd, { 'public/CNAME': 'example.org' });
    expect(await runJson(['build'], { cwd })).toMatchObject(failure('foreign-file'));
    expect(siteOf(cwd).CNAME).toBe('example.com');
  });

  test('over a site with no record of its files removes its pages, and keeps the rest', async () => {
    const cwd = copyOf(built);
    rmSync(join(cwd, 'dist/.mcp-directory-built.json'));
    writeFiles(cwd, { 'dist/CNAME': 'example.com', 'dist/.well-known/security.txt': 'Contact:' });
    rmSync(join(cwd, 'integrations/catalog/acme.json'));
    edit(cwd, 'other');
    const { kept } = await runJson(['build'], { cwd });
    expect(kept.sort()).toEqual(['.well-known/security.txt', 'CNAME']);
  });

  test('inside another site copies none of its files, and publishes no server config', async () => {
    const files = { 'dist/index.html': 'Home', 'dist/photo.png': 'PNG', 'public/photo.png': 'PNG' };
    const cwd = scratchProject([server('acme')], { ...files, 'public/ours.txt': 'Ours' });
    const { hosts } = await runJson(['build', '--out', 'dist/mcp'], { cwd });
    expect(readdirSync(join(cwd, 'dist')).sort()).toEqual(['index.html', 'mcp', 'photo.png']);
    expect(siteOf(cwd)).toHaveProperty(['mcp/ours.txt']);
    expect(siteOf(cwd)).not.toHaveProperty(['mcp/photo.png']);
    expect(readdirSync(join(cwd, hosts))).toContain('nginx.conf');
  });

  test('with a bad entry leaves the last good site', async () => {
    const cwd = copyOf(built);
    writeFiles(cwd, { 'integrations/catalog/bad.json': '{' });
    expect((await runCli(['build'], { cwd })).code).toBe(1);
    expect(siteOf(cwd)).toEqual(lastGood);
  });

  test.each(['notes', 'integrations', '.', 'public/site'])('refuses to replace %s', async (out) => {
    const cwd = scratchProject([server('acme')], { 'notes/todo.txt': 'mine' });
    const before = readTree(cwd);
    expect(await runJson(['build', '--out', out], { cwd })).toMatchObject(
      failure('foreign-folder'),
    );
    expect(readTree(cwd)).toEqual(before);
  });

  test.skipIf(!canMount).each([0.3, 0.95])(
    'on a disk with room for %d sites says so, and leaves the last good site',
    async (sites) => {
      const { stdout, stderr } = await withMounts(
        copyOf(built),
        `mkdir disk && mount -t tmpfs none disk && cp -r dist disk/
       mount -o remount,size=$(du -sk disk | awk '{ print int($1 * (1 + ${sites})) }')k disk
       cli build --out disk/dist; echo "exit $?"; diff -r dist disk/dist && ls -A disk`,
      );
      expect(stderr).toContain('The disk is full.');
      expect(stderr).not.toMatch(/^\s+at /m);
      expect(stdout).toMatch(/exit 1\ndist\n$/);
    },
  );
});

test
  .skipIf(!canMount)
  .each([
    'generate --out disk',
    'generate --out disk/new/public',
    'build --out disk/dist',
    'build --out disk/new/dist',
    'init disk/new',
  ])('%s on a read-only disk says so', async (command) => {
  const script = `mkdir disk && mount -t tmpfs -o ro none disk && cli ${command}`;
  const { code, stderr } = await withMounts(scratchProject([server('acme')]), script);
  expect([code, stderr]).toEqual([1, expect.stringContaining('The file system is read-only.')]);
});
