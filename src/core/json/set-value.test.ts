import { expect, test } from 'vitest';
import { setValue } from './set-value.ts';

test.each([
  ['{\n  "a": [1, 2] // Why.\n}\n', '{\n  "a": [1, 2], // Why.\n  "b": {\n    "c": 1\n  }\n}\n'],
  ['{\r\n\t"a": 1 /* , */,\r\n}', '{\r\n\t"a": 1 /* , */,\r\n\t"b": {\r\n\t\t"c": 1\r\n\t}\r\n}'],
  ['{\n    "b": {}\n}', '{\n    "b": {\n        "c": 1\n    }\n}'],
  ['{ "b": { "c": [0] /* Old. */ } }', '{ "b": { "c": 1 /* Old. */ } }'],
])('changes nothing else in %j', (before, after) => {
  expect(setValue(before, ['b', 'c'], 1)).toBe(after);
});
