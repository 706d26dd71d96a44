// The package as an owner gets it: from a tarball, outside the checkout, on the machine's own Node.
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import { siteIndexOf } from '../core/outputs/site-index-content.ts';
import { loadOutline } from '../integration/content.ts';
import { packagedRenderer } from '../integration/renderer.ts';
import { Governed } from '../testing/decisions.ts';
import { entry, REMOTE } from '../testing/entries.ts';
import { hosted } from '../testing/imports.ts';
import { installPacked, runAsOwner } from '../testing/packed.ts';
import {
  CHECKOUT,
  lacksSample,
  readJsonFile,
  readTree,
  scratchFolder,
  SHIPPED_CATALOG,
  writeFiles,
} from '../testing/places.ts';

let owner;
let packed;

const succeed = (command, args) => runAsOwner(command, args, owner);

beforeAll(async () => {
  owner = scratchFolder({ 'package.json': { name: 'our-directory', private: true } });
  packed = await installPacked(owner);
  await succeed('npx', ['--no', 'mcp-directory', 'init']);
});

test('the tarball has no tests and no catalog', () => {
  expect(
    packed.files
      .map(({ path }) => path)
      .filter((path) => /\.(?:test|spec)\.ts$|^(?:integrations|public|scripts)\//.test(path)),
  ).toEqual([]);
});

test('a build uses the renderer of the package, which names no folder of its maker', () => {
  const installed = join(owner, 'node_modules/mcp-directory');
  const outline = loadOutline({ catalog: join(owner, 'integrations/catalog') });
  expect(packagedRenderer(outline, installed)).toBeDefined();
  const files = readTree(join(installed, 'lib/renderer'));
  const isPrivate = (text) =>
    text.includes(`${CHECKOUT.replace(/\/$/, '')}/src/`) || text.includes('/bin/node"');
  expect(Object.keys(files).filter((path) => isPrivate(files[path]))).toEqual([]);
  expect(files['code/THIRD-PARTY-LICENSES.md']).toContain('## astro');
});

test('init and build give a site of the owner’s catalog alone, also under a sub-path', async () => {
  const installed = join(owner, 'node_modules/mcp-directory');
  const before = Object.keys(readTree(installed));
  await succeed('npm', ['run', 'build', '--', '--site', 'https://example.github.io/tools']);

  const ids = readdirSync(join(owner, 'integrations/catalog')).map((name) =>
    name.replace('.json', ''),
  );
  expect(readdirSync(join(owner, 'dist/integrations'))).toEqual(ids);
  const home = readFileSync(join(owner, 'dist/index.html'), 'utf8');
  expect(home).toContain(`href="/tools/integrations/${ids[0]}/"`);
  const assets = Array.from(
    home.matchAll(/(?:src|href)="\/tools\/(_astro[^"]+)"/g),
    ([, path]) => path,
  );
  expect(assets.length).toBeGreaterThan(1);
  expect(
    [...assets, 'pagefind/pagefind.js', 'tools/import/index.html'].filter(
      (path) => !existsSync(join(owner, 'dist', path)),
    ),
  ).toEqual([]);
  if (!lacksSample('the search for sample entries in the installed site'))
    expect(Object.values(readTree(join(owner, 'dist'))).join()).not.toContain(
      readJsonFile(SHIPPED_CATALOG, 'github.json').description,
    );
  expect(Object.keys(readTree(installed))).toEqual(before);
});

test('the other commands and --version run', async () => {
  const cli = (...args) => succeed(join(owner, 'node_modules/.bin/mcp-directory'), args);
  expect(await cli('--version')).toBe(`${packed.version}\n`);
  expect(await cli('--help')).toContain('snapshot');
  await cli('generate');
  await cli('check');
  writeFiles(owner, { 'server.json': hosted() });
  expect(await cli('import', '--dry-run', 'server.json')).toContain('acme');
});

test('the audit file is under 400 KB, and runs alone', async () => {
  const file = readFileSync(join(owner, 'node_modules/mcp-directory/lib/audit.mjs'));
  expect(file.length).toBeLessThan(400_000);
  expect(file.toString()).toContain('Permission is hereby granted');
  const catalog = new Governed([entry()]).approve();
  const laptop = scratchFolder({
    'audit.mjs': file,
    'index.json': siteIndexOf(catalog.compile().directory),
    'app/.mcp.json': { mcpServers: { notes: { type: 'http', url: REMOTE.url } } },
    'app/.codex/config.toml': `[mcp_servers.notes]\nurl = "${REMOTE.url}"\n`,
    'goose.yaml': `extensions:\n  notes:\n    type: streamable_http\n    uri: ${REMOTE.url}\n`,
  });
  const audit = (...args) => runAsOwner('node', ['audit.mjs', ...args], laptop);
  expect(await audit('app', 'goose.yaml', '--from', 'index.json')).toContain('3 files: 3 approved');
  expect(await audit('--version')).toBe(`${packed.version}\n`);
});

test('the exports run, and have types', async () => {
  const script = `import { compileCatalog, importDocument, validateDocument } from 'mcp-directory';
    const file = compileCatalog().files.find(({ output }) => output === 'server-json');
    console.log(validateDocument('server-json', file?.text ?? '').length, importDocument(file?.text ?? '').kind);`;
  writeFiles(owner, {
    'use.mjs': script,
    'use.mts': `${script}\n// @ts-expect-error There is no such format.\nvalidateDocument('other', {});`,
  });
  expect(await succeed('node', ['use.mjs'])).toBe('0 server-json\n');
  await succeed('node', [
    join(CHECKOUT, 'node_modules/typescript/bin/tsc'),
    '--noEmit',
    '--strict',
    '--module',
    'nodenext',
    'use.mts',
  ]);
});
