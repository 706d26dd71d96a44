import { expect, it } from 'vitest';
import { applyChoices } from './facets.ts';
import { formatQuery, parseQuery } from './query.ts';

const row = (id, runs, auth) => ({ id, runs, auth, risk: [], category: [] });
const ROWS = [
  row('a', ['remote'], ['oauth']),
  row('b', ['remote', 'local'], ['key']),
  row('c', ['local'], ['none']),
  row('d', ['api'], ['key']),
];
const choose = (search) => applyChoices(ROWS, parseQuery(search).choices);

it('keeps a row that has any chosen value of every facet', () => {
  expect(choose('?runs=local&runs=api&auth=key').kept.map(({ id }) => id)).toEqual(['b', 'd']);
});

it("counts a value under the other facets' choices only", () => {
  const { counts } = choose('?runs=local&auth=key');
  expect(Object.fromEntries(counts.runs)).toEqual({ remote: 1, local: 1, api: 1 });
  expect(Object.fromEntries(counts.auth)).toEqual({ key: 1, none: 1 });
});

it('keeps any text and category through the address', () => {
  const search = '?q=a%26b+%23&category=R%26D%2C+labs';
  expect(parseQuery(search)).toMatchObject({ text: 'a&b #', choices: { category: ['R&D, labs'] } });
  expect(formatQuery(parseQuery(search))).toBe(search);
});
