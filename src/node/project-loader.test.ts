import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { OUTPUTS } from '../core/outputs/index.ts';
import { renderOutputs } from '../core/outputs/render.ts';
import { Governed } from '../testing/decisions.ts';
import { entryRunning, hostedEntry, lockOf } from '../testing/entries.ts';
import { scratchProject, writeFiles } from '../testing/places.ts';
import { DESTROYS, READS, tool, wholeList } from '../testing/tools.ts';
import { loadProject, projectLoader } from './project.ts';

const ACME = entryRunning('npx -y acme-mcp');
const LOCK = lockOf({ 'npm:acme-mcp': '1.0.0' });
const LIST = wholeList([tool('get_note', READS)]);
const approved = () =>
  new Governed([ACME], { lock: LOCK, toolLists: { 'acme/api': LIST } }).approve('acme', {
    until: '2026-12-15',
  });

function loadedOnce() {
  const root = scratchProject([ACME, hostedEntry('other')], {
    'integrations/directory.json': { approvals: { required: true } },
    'integrations/catalog.lock.json': LOCK,
    'integrations/tools/acme/api.json': LIST,
    'integrations/approvals/acme.json': approved().approvals.acme,
  });
  // Files this old are remembered by their stamps.
  vi.setSystemTime(Date.now() + 60_000);
  onTestFinished(() => void vi.useRealTimers());
  const [load, options] = [projectLoader(), { catalog: join(root, 'integrations/catalog') }];
  return { folder: join(root, 'integrations'), load, options, first: load(options) };
}

const published = ({ directory, problems }) => [problems, renderOutputs(directory, OUTPUTS)];
const laterApproval = new Governed([hostedEntry('other')]).approve('other', { on: '2027-01-01' });

test.each([
  ['catalog/acme.json', { ...ACME, description: 'Keeps more notes.' }],
  ['catalog/acme.json', '{'],
  ['catalog/third.json', hostedEntry('third')],
  ['catalog/other.json', undefined],
  ['catalog.lock.json', lockOf({ 'npm:acme-mcp': '2.0.10' })],
  ['tools/acme/api.json', wholeList([tool('get_note', DESTROYS)])],
  ['tools/acme/api.json', undefined],
  ['approvals/acme.json', approved().block().approvals.acme],
  ['approvals/acme.json', undefined],
  // It moves the day on which expiry is judged, and so ends another entry's approval.
  ['approvals/other.json', laterApproval.approvals.other],
  ['directory.json', { namespace: 'com.example.next' }],
])('after a change to %s (%#), a second load equals a first one', (path, content) => {
  const { folder, load, options, first } = loadedOnce();
  const before = published(first);
  if (content === undefined) rmSync(join(folder, path));
  else writeFiles(folder, { [path]: content });
  const after = published(load(options));
  expect(after).toEqual(published(loadProject(options)));
  expect(after).not.toEqual(before);
});

test('compiles only the entry that was edited', () => {
  const { folder, load, options, first } = loadedOnce();
  writeFiles(folder, { 'catalog/other.json': hostedEntry('other', { name: 'Another' }) });
  const [acme, other] = load(options).directory.listings;
  expect(acme).toBe(first.directory.listings[0]);
  expect(other.name).toBe('Another');
});

test('an approval shares a definition with the tool list only if it is equal, whatever its digest says', () => {
  const { folder, options } = loadedOnce();
  const definitions = () => {
    const [connection] = loadProject(options).directory.listings[0].connections;
    return [connection.decisions[0].toolList, connection.evidence.toolList].map(
      ({ tools }) => tools[0].definition,
    );
  };
  const [held, listed] = definitions();
  expect(held).toBe(listed);

  const edited = structuredClone(approved().approvals.acme);
  edited.decisions[0].toolList.tools[0].definition.description = 'As it was approved.';
  writeFiles(folder, { 'approvals/acme.json': edited });
  expect(definitions().map(({ description }) => description)).toEqual([
    'As it was approved.',
    listed.description,
  ]);
});

test('a problem in a tool list has its line, although the bytes are not kept', () => {
  const { folder, options } = loadedOnce();
  writeFiles(folder, { 'tools/acme/api.json': '{\n"toolListVersion": 2,\n"tools": 5\n}' });
  expect(loadProject(options).problems).toContainEqual(
    expect.objectContaining({ path: 'tools', line: 3 }),
  );
});
