import { createHash } from 'node:crypto';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { canonicalJson, isSameJson, textDigest } from './digest.ts';

// Few keys and values, so that many pairs are equal.
const { value } = fc.letrec((tie) => ({
  value: fc.oneof(
    { maxDepth: 2 },
    fc.constantFrom(null, 0, '0', false),
    fc.array(tie('value'), { maxLength: 2 }),
    fc.dictionary(
      fc.constantFrom('0', 'length', 'constructor', '__proto__'),
      fc.option(tie('value'), { nil: undefined, freq: 2 }),
      { maxKeys: 2 },
    ),
  ),
}));

test('two values are the same exactly if their canonical forms are', async () => {
  const agrees = (a, b) => {
    expect(isSameJson(a, b)).toBe(canonicalJson(a) === canonicalJson(b));
    expect(isSameJson(a, JSON.parse(canonicalJson(a)))).toBe(true);
  };
  await fc.assert(fc.property(value, value, agrees), { numRuns: 2000, seed: 1 });
});

test('every UTF-16 unit is written as JSON.stringify writes it', () => {
  const texts = Array.from({ length: 0x10000 }, (_, unit) => `a${String.fromCharCode(unit)}`);
  expect(texts.filter((text) => canonicalJson(text) !== JSON.stringify(text))).toEqual([]);
});

test.each(['', 'a', 'é😀', 'half \uD83D of a pair'])(
  '%j has the digest that Node gives',
  (text) => {
    expect(textDigest(text)).toBe(`sha256:${createHash('sha256').update(text).digest('hex')}`);
  },
);
