import { isRecord } from '../json/value.ts';
import { type Finding, type JsonPath, quote } from '../problem.ts';
import type { Rule } from './rule.ts';

/** Bernstein's limit, which is the lowest of the formats. */
const LONGEST_ID = 80;
const WINDOWS_DEVICE = /^(?:con|prn|aux|nul|com\d|lpt\d)(?:\.|$)/i;

/** Whether an id can be a folder on any system, a URL segment and the end of a server name. */
export function isSafeId(id: string): boolean {
  return (
    id.length <= LONGEST_ID &&
    /^[a-z0-9][\w.-]*$/i.test(id) &&
    !/\.\.|\.$/.test(id) &&
    !WINDOWS_DEVICE.test(id)
  );
}

export function slugOf(text: string): string {
  const letters = text.slice(0, LONGEST_ID).normalize('NFKD').replace(/\p{M}/gu, '').toLowerCase();
  return letters
    .replace(/[^a-z0-9]+/g, '-')
    .slice(0, LONGEST_ID)
    .replace(/^-|-$/g, '');
}

function* checkId(holder: unknown, at: JsonPath): Generator<Finding> {
  const id = isRecord(holder) ? holder.id : undefined;
  if (typeof id !== 'string' || id === '' || isSafeId(id)) return;
  const example = isSafeId(slugOf(id))
    ? `, such as "${slugOf(id)}"`
    : ', and no name that Windows reserves';
  yield {
    at: [...at, 'id'],
    message: `The id ${quote(id)} cannot be used in a path or a server name.`,
    fix: `Use up to ${LONGEST_ID} letters, digits, hyphens, underscores and single dots${example}.`,
  };
}

export const unsafeId: Rule = {
  id: 'unsafe-id',
  level: 'error',
  fixed: true,
  summary: `The id of an entry or a connection option is no safe path segment. An id starts with a letter or digit, and has up to ${LONGEST_ID} ASCII letters, digits, hyphens, underscores and single dots.`,
  *checkJson(value) {
    yield* checkId(value, []);
    const options: unknown = isRecord(value) && value.connectionOptions;
    if (!Array.isArray(options)) return;
    for (const [index, option] of options.entries())
      yield* checkId(option, ['connectionOptions', index]);
  },
};
