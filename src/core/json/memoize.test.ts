import { expect, test } from 'vitest';
import { memoize } from './memoize.ts';
import * as copy from './memoize.ts?copy';

test('two copies of the code share the results of a name, and no others', () => {
  const key = {};
  const first = memoize(() => ['first'], 'a test')(key);
  expect(copy.memoize).not.toBe(memoize);
  expect(copy.memoize(() => ['second'], 'a test')(key)).toBe(first);
  expect(copy.memoize(() => ['second'], 'another test')(key)).toEqual(['second']);
  memoize(() => ['unnamed'])(key);
  expect(memoize(() => ['its own'])(key)).toEqual(['its own']);
});
