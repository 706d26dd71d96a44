import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, test } from 'vitest';
import { lacksProgram, putOnPath } from '../../scripts/test-programs.mjs';
import { run, runCli, runJson } from '../testing/cli.ts';
import { entry, entryRunning, hostedEntry, lockOf } from '../testing/entries.ts';
import { readTree, scratchFolder, writeFiles } from '../testing/places.ts';
import { commitAll, git, initRepository, readWorkflow, runJob } from '../testing/workflows.ts';

const CHECK = ['directory-check.yml', 'directory-check'];
const UPDATE = 'directory-update.yml';
const ENTRY = 'integrations/catalog/acme.json';
const BY = ['--by', 'Security team', '--yes'];

function lacksLinter(name) {
  const isMissing = !putOnPath(name);
  if (isMissing) console.warn(`Skipped: ${name} on the workflows, since it is not installed.`);
  return isMissing;
}

// The steps are written for an Ubuntu runner.
describe.skipIf(process.platform !== 'linux' || lacksProgram('git'))('the workflows', () => {
  let fresh;
  beforeAll(async () => {
    fresh = await initRepository({}, ['--site', 'https://example.github.io/tools']);
  });

  for (const [name, ...args] of [['actionlint'], ['zizmor', '--offline', '.']]) {
    test.skipIf(lacksLinter(name))(`pass ${name}`, async () => {
      const { code, output } = await run(name, args, { cwd: fresh });
      expect(code, output).toBe(0);
    });
  }

  test('pass in a project fresh from init, and ask its example nothing', async () => {
    expect((await runJob(fresh, ...CHECK)).failed).toEqual([]);
    const update = await runJob(fresh, UPDATE, 'update', { program: 'exit 1' });
    expect(update).toMatchObject({ failed: [], output: '' });
  });

  test('publish .well-known, and check it only where it is committed', async () => {
    const { cwd, failed } = await runJob(fresh, 'pages.yml', 'build');
    expect(failed).toEqual([]);
    expect(await git(cwd, 'status', '--porcelain')).toBe('');
    const { on, jobs } = readWorkflow(cwd, 'pages.yml');
    expect([on.schedule.length, jobs.build.steps.at(-2).run]).toEqual([
      1,
      expect.stringContaining('build --as-of "$(date -u +%F)"'),
    ]);
    // The action drops hidden files unless it is told not to.
    const inputs = jobs.build.steps.at(-1).with;
    expect(inputs['include-hidden-files']).toBe(true);
    const published = readTree(join(cwd, inputs.path));
    const catalog = published['.well-known/ai-catalog.json'];
    expect(JSON.parse(catalog).entries).toMatchObject([
      { url: 'https://example.github.io/tools/.well-known/mcp/example/server-card.json' },
    ]);
    expect(['.nojekyll' in published, 'nginx.conf' in published]).toEqual([true, false]);
    expect(readTree(join(cwd, 'dist-hosts'))['origin-root/.well-known/ai-catalog.json']).toBe(
      catalog,
    );
    expect(published['policy/claude-code/managed-settings.json']).not.toContain('https:');

    const stale = await initRepository({ 'integrations/directory.json': {} });
    expect((await runJob(stale, 'pages.yml', 'build')).failed).toEqual([
      expect.stringContaining('discovery files'),
    ]);
  });

  test('fail a pull request until it is approved, and summarise it either way', async () => {
    const cwd = scratchFolder();
    await git(cwd, 'clone', fresh, '.');
    await git(cwd, 'checkout', '-b', 'request');
    const check = async () => {
      await commitAll(cwd);
      return runJob(cwd, ...CHECK, { branch: 'request' });
    };
    // Under the example's file name, which must excuse nothing.
    const path = 'integrations/catalog/example.json';
    writeFiles(cwd, { [path]: '{' });
    expect((await check()).summary).toMatch(/^ {4}integrations\/catalog\/example\.json/m);
    writeFiles(cwd, { [path]: hostedEntry('example') });
    expect(await check()).toMatchObject({
      failed: ['Check that nothing waits for a decision'],
      summary: expect.stringContaining('https://example.example.com/mcp'),
    });
    await runCli(['approve', 'example', ...BY], { cwd });
    expect((await check()).failed).toEqual([]);
  });

  test('keep the right to write away from the job that runs servers', () => {
    const { permissions, jobs } = readWorkflow(fresh, UPDATE);
    expect([permissions, jobs.update.permissions]).toEqual([{}, { contents: 'read' }]);
    expect(JSON.stringify(jobs.update)).not.toMatch(/secrets\.|github\.token/);
    expect(jobs.update.steps[0].with['persist-credentials']).toBe(false);
    expect(JSON.stringify(jobs.propose)).not.toMatch(/npm|node/);
  });

  describe('of an update', () => {
    const advisories = {
      advisoriesVersion: 1,
      packages: {
        'npm:acme': { '1.0.0': { lookedUpOn: '2026-12-01', source: 'api', advisories: [] } },
      },
    };
    const start = () =>
      initRepository({ [ENTRY]: entry(), 'integrations/advisories.json': advisories });
    const NEW_DAY = 'sed -i s/2026-12-01/2026-12-08/ integrations/advisories.json; echo Report';
    const artifactOf = (files, report = 'Report\n') =>
      scratchFolder({
        'report.md': report,
        ...Object.fromEntries(files.map((path) => [`files/${path}`, '{}'])),
      });

    test('propose nothing in a quiet week', async () => {
      const result = await runJob(await start(), UPDATE, 'update', { program: NEW_DAY });
      expect(result).toMatchObject({ failed: [], output: '', summary: 'Report\n' });
    });

    test('propose the rest when a server fails, and never discard a commit of a person', async () => {
      const origin = await start();
      const program = `${NEW_DAY}; sed -i s/Keeps/Holds/ ${ENTRY}
        mkdir -p integrations/tools/acme; echo {} > integrations/tools/acme/api.json; exit 1`;
      const { failed, output, artifact } = await runJob(origin, UPDATE, 'update', { program });
      expect([failed, output]).toEqual([['Update'], 'changed=true\n']);

      const branch = 'directory-update-7-1';
      const opened = await runJob(origin, UPDATE, 'propose', { artifact });
      expect(opened).toMatchObject({ failed: [], body: expect.stringMatching(/\n\nReport\n$/) });
      expect(opened.gh).toContain(`pr create --base main --head ${branch}`);
      expect(opened.gh).toContain(`workflow run ${CHECK[0]} --ref ${branch}`);
      expect((await git(origin, 'diff', '--name-only', 'main', branch)).split('\n')).toEqual([
        'integrations/advisories.json',
        ENTRY,
        'integrations/tools/acme/api.json',
      ]);

      const env = { OPEN_BRANCH: branch, GITHUB_RUN_ID: '8' };
      const long = artifactOf([ENTRY], 'é line\n'.repeat(20_000));
      const refreshed = await runJob(origin, UPDATE, 'propose', { artifact: long, env });
      expect([refreshed.failed, refreshed.gh.match(/^pr \w+/gm)]).toEqual([
        [],
        ['pr list', 'pr edit'],
      ]);
      expect(refreshed.body).toMatch(/cut short[^]*é line\n$/);
      expect(Buffer.byteLength(refreshed.body)).toBeLessThan(65_536);
      expect(await git(origin, 'diff', '--name-only', 'main', branch)).toBe(ENTRY);

      await git(origin, 'checkout', branch);
      writeFiles(origin, { 'integrations/approvals/acme.json': '{}' });
      await commitAll(origin);
      const approved = await git(origin, 'rev-parse', branch);
      await git(origin, 'checkout', 'main');
      const kept = await runJob(origin, UPDATE, 'propose', { artifact, env });
      expect(kept).toMatchObject({ failed: [], gh: expect.stringMatching(/left as[^]*Report/) });
      expect(await git(origin, 'rev-parse', branch)).toBe(approved);
    });

    test('accept only the files that update writes', async () => {
      const origin = await start();
      const linked = artifactOf([ENTRY]);
      symlinkSync('catalog/acme.json', join(linked, 'files/integrations/advisories.json'));
      const others = [
        'integrations/approvals/acme.json',
        'integrations/directory.json',
        'integrations/pages/request.mdx',
        'integrations/catalog/new.json',
        'integrations/tools/acme/.gitattributes',
        'other/integrations/advisories.json',
        '.github/workflows/pages.yml',
        'package.json',
      ];
      for (const artifact of [linked, ...others.map((path) => artifactOf([ENTRY, path]))]) {
        expect(await runJob(origin, UPDATE, 'propose', { artifact })).toMatchObject({
          failed: ['Accept data files only'],
          log: expect.stringContaining('Refused'),
          gh: '',
        });
      }
    });
  });

  test('two branches that each approve a package and build merge cleanly', async () => {
    const ids = ['one', 'two'];
    const entries = ids.map((id) => [
      `integrations/catalog/${id}.json`,
      entryRunning(
        `npx -y ${id}@1.0.0`,
        { serverName: id },
        { id, 'x-directory': { repository: `https://github.com/example/${id}` } },
      ),
    ]);
    const cwd = await initRepository({
      ...Object.fromEntries(entries),
      'integrations/catalog.lock.json': lockOf({ 'npm:one': '1.0.0', 'npm:two': '1.0.0' }),
    });
    for (const id of ids) {
      await git(cwd, 'checkout', '-b', id, 'main');
      await runCli(['approve', id, ...BY], { cwd });
      expect((await runCli(['build'], { cwd })).stdout).toContain('1 connection is not offered');
      const built = readTree(join(cwd, 'dist/.well-known/bernstein'))['mcp-catalog.json'];
      expect(JSON.parse(built).entries).toMatchObject([{ id }]);
      await commitAll(cwd);
    }
    await git(cwd, 'merge', '--no-edit', 'one');
    expect(await runJson(['status', '--strict'], { cwd })).toMatchObject({ code: 0 });
  });
});
