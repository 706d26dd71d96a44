import { createHash } from 'node:crypto';
import { expect, test } from 'vitest';
import { toolsDigest } from './digest.ts';

const [a, b] = ['a', 'b'].map((name) => ({ name, digest: `sha256:${name.repeat(64)}` }));

test('the recipe is the one that the manual gives, whatever the order', () => {
  const text = `["a","${a.digest}"]\n["b","${b.digest}"]`;
  const expected = `sha256:${createHash('sha256').update(text).digest('hex')}`;
  expect([toolsDigest({ tools: [a, b] }), toolsDigest({ tools: [b, a] })]).toEqual([
    expected,
    expected,
  ]);
});

test('every name and definition counts', () => {
  const lists = [[], [a], [a, a], [a, b], [{ ...a, name: 'c' }], [{ ...a, digest: b.digest }]];
  expect(new Set(lists.map((tools) => toolsDigest({ tools }))).size).toBe(lists.length);
});
