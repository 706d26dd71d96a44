import { expect, onTestFinished, test } from 'vitest';
import { readTree, scratchFolder } from '../../testing/places.ts';
import { TreeWriter } from './tree-writer.ts';

function writerIn(folder) {
  const writer = new TreeWriter(folder);
  onTestFinished(() => writer.close());
  return writer;
}

test('writes text and bytes, over several messages, and the later file wins', async () => {
  const folder = scratchFolder();
  const writer = writerIn(folder);
  const long = 'é'.repeat(600_000);
  writer.write([
    { path: 'a/long.txt', text: long },
    { path: 'b.txt', text: 'first' },
  ]);
  writer.write([{ path: 'b.txt', text: Buffer.from('second') }]);
  await writer.finish();
  expect(readTree(folder)).toEqual({ 'a/long.txt': long, 'b.txt': 'second' });
});

test('gives the first failure as a problem, whatever is written after it', async () => {
  const writer = writerIn(scratchFolder({ taken: 'A file.' }));
  for (const path of ['taken/a.txt', 'b.txt', 'c.txt'])
    writer.write([{ path, text: 'x'.repeat(600_000) }]);
  await expect(writer.finish()).rejects.toMatchObject({
    problems: [
      { file: expect.stringContaining('taken'), message: 'Expected a folder, found a file.' },
    ],
  });
});
