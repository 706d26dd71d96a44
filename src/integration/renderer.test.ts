import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { writeTree } from '../node/files.ts';
import { entry } from '../testing/entries.ts';
import { scratchFolder, scratchProject, writeFiles } from '../testing/places.ts';
import { loadOutline } from './content.ts';
import { PACKAGED_RENDERER, packagedRenderer, rendererRecords } from './renderer.ts';

const outlineOf = (files = {}) =>
  loadOutline({ catalog: join(scratchProject([entry()], files), 'integrations/catalog') });

function compiledPackage() {
  const root = scratchFolder({
    'src/pages/index.astro': 'Home',
    'schemas/entry.json': '{}',
    'package-lock.json': '{}',
  });
  writeTree(join(root, PACKAGED_RENDERER), rendererRecords(root));
  return root;
}

test.each([
  ['src/pages/index.astro', false],
  ['src/styles/new.css', false],
  ['src/assets/badge.svg', false],
  ['package-lock.json', false],
  ['schemas/entry.json', false],
  ['src/core/new.test.ts', true],
  ['src/cli/new.ts', true],
  ['src/pages/.index.astro.swp', true],
])('after an edit of %s, the packaged renderer is used: %s', (path, isUsed) => {
  const root = compiledPackage();
  writeFiles(root, { [path]: 'Edited' });
  expect(packagedRenderer(outlineOf(), root) !== undefined).toBe(isUsed);
});

test.each([
  [
    { 'integrations/directory.json': { site: 'https://example.com/a', pages: { manual: false } } },
    true,
  ],
  [{ 'integrations/directory.json': { pages: { tools: false } } }, false],
  [{ 'integrations/pages/help.mdx': '---\ntitle: Help\nsection: Start\n---\n' }, false],
])('for a project with %j, it is used: %s', (files, isUsed) => {
  expect(packagedRenderer(outlineOf(files), compiledPackage()) !== undefined).toBe(isUsed);
});

test('one whose compilation did not finish is not used', () => {
  const root = compiledPackage();
  rmSync(join(root, PACKAGED_RENDERER, 'sources.sha256'));
  expect(packagedRenderer(outlineOf(), root)).toBeUndefined();
});
