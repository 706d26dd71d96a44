import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { runJson, startCli } from '../testing/cli.ts';
import { entry } from '../testing/entries.ts';
import { readJsonFile, scratchProject, writeFiles } from '../testing/places.ts';

const PATIENCE = { timeout: 120_000, interval: 250 };

test('dev serves pages with their scripts, and follows edits', async () => {
  const site = 'https://example.com/tools';
  const cwd = scratchProject([entry()], { 'integrations/directory.json': { site } });
  // Astro leaves out its dev server where it sees Vitest.
  const { child, printed } = startCli(['dev', '--port', '0'], { cwd, env: { VITEST: undefined } });
  onTestFinished(() => void child.kill());
  const address = () => /http:\/\/127\.0\.0\.1:\d+\/tools\//.exec(printed.stdout)?.[0];
  await expect.poll(address, PATIENCE).toBeDefined();
  const get = async (path) => (await fetch(new URL(path, address()))).text();
  const poll = (path) => expect.poll(() => get(path), PATIENCE);
  await poll('integrations/acme/').toContain('Keeps notes.');
  const [, script] = /src="([^"]*Home\.astro\?[^"]*)"/.exec(await get(''));
  expect(await get(script.replaceAll('&amp;', '&'))).toContain('elements/search/search.ts');

  writeFiles(cwd, { 'integrations/catalog/acme.json': '{ "id": ' });
  await expect.poll(() => printed.stderr, PATIENCE).toContain('acme.json:1');
  expect(await get('integrations/acme/')).toContain('Keeps notes.');

  writeFiles(cwd, { 'integrations/catalog/acme.json': entry({ description: 'Keeps more.' }) });
  await poll('integrations/acme/').toContain('Keeps more.');
  expect(await get('llms.txt')).toContain('Keeps more.');
  const committed = () => readJsonFile(cwd, 'public/.well-known/mcp/acme/server.json').description;
  await expect.poll(committed, PATIENCE).toBe('Keeps more.');
  expect(await get('.well-known/mcp/acme/server.json')).toContain('Keeps more.');
  for (const route of ['?limit=5', '/com.example%2Facme/versions/latest'])
    expect(await get(`v0.1/servers${route}`)).toMatch(/^\{.*Keeps more\./);
  // There is no index of the manual, so no page may offer to try it again.
  expect(await get('')).not.toContain('data-has-pages');
  expect(await get('docs/')).toContain('Searching the manual needs a build.');

  writeFiles(cwd, { 'integrations/catalog/other.json': entry({ id: 'other', name: 'Other' }) });
  await poll('integrations/other/').toContain('Other</h1>');

  writeFiles(cwd, { 'integrations/directory.json': { site, title: 'Renamed' } });
  await poll('').toContain('Renamed</h1>');
});

test('dev does not start without a catalog', async () => {
  expect(await runJson(['dev', '--catalog', join('no', 'such')])).toMatchObject({
    code: 1,
    problems: [{ rule: 'empty-catalog' }],
  });
});
