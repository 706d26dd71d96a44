import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { compileCatalog } from '../catalog/compile.ts';
import { SIDE_FILES } from '../catalog/side-files.ts';
import { LIMITS } from '../problems/limits.ts';
import { readJson } from './read.ts';

const VALUE = { name: 'Café "one": two', list: [1, { deep: true }] };
const CLEAN = JSON.stringify(VALUE, null, 2);
const read = (content, maxBytes) => readJson({ file: 'a.json', content }, maxBytes);

describe('a file as people save it reads like a clean one', () => {
  test.each([
    ['UTF-8 with a byte-order mark', Buffer.from(`\uFEFF${CLEAN}`)],
    ['UTF-16', Buffer.from(`\uFEFF${CLEAN}`, 'utf16le')],
    ['big-endian UTF-16', Buffer.from(`\uFEFF${CLEAN}`, 'utf16le').swap16()],
    ['UTF-16 without a mark', Buffer.from(CLEAN, 'utf16le')],
    ['CRLF', CLEAN.replaceAll('\n', '\r\n')],
    ['CR', CLEAN.replaceAll('\n', '\r')],
    ['decomposed accents', CLEAN.normalize('NFD')],
    ['escaped decomposed accents', CLEAN.replace('é', 'e\\u0301')],
    ['comments', CLEAN.replace('{', '{ /* "name": 1 */').replace('[', '[ // note')],
    ['trailing commas', CLEAN.replace('true', 'true,').replace(/\]/, '],')],
  ])('%s', (_name, content) => {
    const { document, problems } = read(content);
    expect(problems).toEqual([]);
    expect(document.value).toStrictEqual(VALUE);
    expect(document.lineAt(['list', 1, 'deep'])).toBe(6);
    expect(document.lineAt(['list', 1, 'absent'])).toBe(5);
  });
});

test.each([
  ['{"b": "\\":",\n"a": 1,\n"a" \t\r\n: 2}', 3, 'The key "a" is repeated; it is also on line 2.'],
  ['{\n"a": 1,\n"a" : 2}', 3, 'The key "a" is repeated; it is also on line 2.'],
  ['{\n"a": 1,\n"a": 2}', 3, 'The key "a" is repeated; it is also on line 2.'],
  ['{\n“a”: 1}', 2, 'Expected straight quotes, found curly ones (line 2, column 1).'],
  ["{\n'a': 1}", 2, 'JSON has no single quotes (line 2, column 1).'],
  ['{\n"a": 1\n"b": 2}', 3, 'A comma is missing (line 3, column 1).'],
  ['{\n"a": "C:\\Users"}', 2, 'A backslash starts no known escape (line 2, column 6).'],
  [
    '{\n\u00A0"a": 1}',
    2,
    'A no-break space or another invisible character is outside a string (line 2, column 1).',
  ],
  [
    '{\n<<<<<<< HEAD\n"a": 1\n=======\n"a": 2\n>>>>>>> b\n}',
    2,
    'The file has an unresolved merge conflict.',
  ],
  [
    Buffer.from('{\n"a": "Café"}', 'latin1'),
    2,
    'The file is not UTF-8. It may be in a legacy encoding such as Windows-1252.',
  ],
  ['```json\n{}\n```', 1, 'The JSON is inside a Markdown code fence (line 1, column 1).'],
  ['[NaN]', 1, 'JSON has no NaN (line 1, column 2).'],
  [' \n', 1, 'The file is empty.'],
  [
    '['.repeat(100_000) + ']'.repeat(100_000),
    1,
    'The JSON is nested more than 64 levels deep, which is the limit.',
  ],
  [
    `\n"${'a'.repeat(LIMITS.stringLength + 1)}"`,
    2,
    'This text has 100001 characters, and the limit is 100000.',
  ],
])('an unreadable file gets its cause and line: %#', (content, line, message) => {
  expect(read(content)).toMatchObject({
    problems: [{ level: 'error', file: 'a.json', line, message }],
  });
});

test('a file past the size limit is refused unread', () => {
  expect(read(new Uint8Array(3 * 2 ** 20), 2 ** 20).problems).toMatchObject([
    { rule: 'limit', message: 'The file is 3 MiB, and the limit is 1 MiB.' },
  ]);
});

test('__proto__ is an ordinary key, with or without comments', () => {
  for (const text of ['{"__proto__": {"a": 1}}', '{"__proto__": {"a": 1}} // é\\u']) {
    expect(Object.entries(read(text).document.value)).toEqual([['__proto__', { a: 1 }]]);
  }
});

test('any bytes give problems, never a crash', async () => {
  const jsonLike = fc
    .array(fc.constantFrom(...'{}[]":,\\/*\n 1a', '"id"', '"connectionOptions"', 'null'))
    .map((parts) => parts.join(''));
  const property = fc.property(fc.oneof(fc.uint8Array(), fc.json(), jsonLike), (content) => {
    const file = { file: 'a.json', content };
    const sideFiles = Object.keys(SIDE_FILES).map((kind) => ({ ...file, kind, key: 'a/b' }));
    const { problems } = compileCatalog({ entries: [file], sideFiles });
    expect(
      problems.filter(({ level, message, fix }) => level === 'error' && message && fix),
    ).not.toEqual([]);
  });
  await fc.assert(property, { seed: 1, numRuns: 1500 });
});
