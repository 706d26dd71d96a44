import { formatBytes, LIMITS } from '../problems/limits.ts';
import {
  fileProblem,
  type Finding,
  hasErrors,
  type Place,
  type Problem,
  problemAt,
} from '../problems/problem.ts';
import { composed, countOf } from '../text/text.ts';
import { decodeText } from './decode.ts';
import { lineAt, type LineTree, type Parsed, scanJson } from './syntax.ts';
import { forEachString, isRecord, tryParseJson } from './value.ts';

export interface SourceFile {
  /** The name to show in problems. */
  file: string;
  content: Uint8Array | string;
}

export interface JsonDocument<T = unknown> extends Place {
  value: T;
}

/** `document` is absent when the problems are too serious to continue with the file. */
export interface Read<T = unknown> {
  document?: JsonDocument<T>;
  problems: Problem[];
}

export function tooLargeProblem(file: string, bytes: number, maxBytes: number): Problem {
  return fileProblem(file, 'limit', {
    message: `The file is ${formatBytes(bytes)}, and the limit is ${formatBytes(maxBytes)}.`,
    fix: 'Check that this is the right file, or split it.',
  });
}

/** The last one that is kept says how many more there are. */
export function capped<T extends { message: string }>(all: T[]): T[] {
  const more = all.length - LIMITS.problemsPerFile;
  if (more <= 0) return all;
  const rest = ` The file has ${countOf(more, 'more problem')} of this kind.`;
  return all
    .slice(0, LIMITS.problemsPerFile)
    .map((one, index, kept) =>
      index < kept.length - 1 ? one : { ...one, message: one.message + rest },
    );
}

export interface ReadOptions {
  maxBytes?: number;
  /**
   * For a file that another program owns, and reads in spite of these: a repeated key only warns,
   * and a string may be of any length.
   */
  isTolerant?: boolean;
}

/** Parses again when a line is first asked for, which is rare, so that no document keeps its text. */
function lineFinder(source: SourceFile, parse: (text: string) => Parsed): Place['lineAt'] {
  let lines: LineTree | undefined;
  return (at) => {
    // A source that is read on demand may have changed by now.
    const text = lines ? '' : decodeText(source.content);
    return lineAt((lines ??= parse(typeof text === 'string' ? text : '').lines()), at);
  };
}

/** Decodes a file and parses it. `rule` is the id of its syntax problems. */
export function readWith(
  source: SourceFile,
  parse: (text: string) => Parsed & { rule: string },
  { maxBytes = LIMITS.dataFileBytes, isTolerant = false }: ReadOptions,
): Read {
  const { file, content } = source;
  if (content.length > maxBytes)
    return { problems: [tooLargeProblem(file, content.length, maxBytes)] };
  const text = decodeText(content);
  if (typeof text !== 'string') return { problems: [fileProblem(file, 'json', text)] };

  const parsed = parse(text);
  const problems = capped(parsed.failures).map((failure) =>
    fileProblem(file, parsed.rule, {
      ...failure,
      level: isTolerant && failure.isRepeatedKey ? 'warning' : 'error',
    }),
  );
  if (hasErrors(problems)) return { problems };
  const mayChange = text.includes('\\u') || text.includes('\\U') || text !== composed(text);
  const document: JsonDocument = {
    file,
    value: mayChange ? normalizeStrings(parsed.value) : parsed.value,
    lineAt: lineFinder(source, parse),
  };
  const read = { document, problems };
  return !isTolerant && text.length > LIMITS.stringLength
    ? withCheck(read, 'limit', longStringFindings)
    : read;
}

export function parseJson(text: string): Parsed {
  const plain = parsePlainJson(text);
  if (plain !== undefined) return { value: plain, lines: () => scanJson(text).lines, failures: [] };
  const { lines, failures, strictText } = scanJson(text);
  const isReadable = failures.every(({ isRepeatedKey }) => isRepeatedKey);
  const value: unknown = isReadable ? JSON.parse(strictText()) : undefined;
  return { value, lines: () => lines, failures };
}

/** Reads JSON as people save it: any Unicode encoding or normal form, comments, trailing commas. */
export function readJson(source: SourceFile, maxBytes?: number): Read {
  return readWith(source, (text) => ({ ...parseJson(text), rule: 'json' }), { maxBytes });
}

/** Keeps a document only if `check` finds nothing. Each finding is an error of `rule`. */
export function withCheck<T>(read: Read<T>, rule: string, check: (value: T) => Finding[]): Read<T> {
  const { document, problems } = read;
  if (!document) return read;
  const findings = capped(check(document.value));
  const errors = findings.map((found) => problemAt(document, rule, 'error', found));
  return errors.length > 0 ? { problems: [...problems, ...errors] } : read;
}

/** JSON's other white space comes before it. */
const SPACE = 0x20;

/** The fast path, for strict JSON. Undefined means that the full parser is needed. */
function parsePlainJson(text: string): unknown {
  const value = tryParseJson(text);
  if (value === undefined) return undefined;
  // JSON.parse drops a repeated key silently, which leaves fewer keys than the text has.
  return countKeys(value, 1) === countKeyEnds(text) ? value : undefined;
}

/** Colons after a quote. One inside a string counts too, which only costs the fast path. */
function countKeyEnds(text: string): number {
  let count = 0;
  for (let colon = text.indexOf(':'); colon >= 0; colon = text.indexOf(':', colon + 1)) {
    let before = colon - 1;
    while (text.charCodeAt(before) <= SPACE) before -= 1;
    if (text[before] === '"') count += 1;
  }
  return count;
}

function countKeys(value: unknown, depth: number): number {
  if (typeof value !== 'object' || value === null) return 0;
  if (depth > LIMITS.nesting) return NaN;
  const children: unknown[] = Array.isArray(value) ? value : Object.values(value);
  let count = children === value ? 0 : children.length;
  for (const child of children) count += countKeys(child, depth + 1);
  return count;
}

function normalizeStrings(value: unknown): unknown {
  if (typeof value === 'string') return composed(value.toWellFormed());
  if (Array.isArray(value)) return value.map(normalizeStrings);
  if (!isRecord(value)) return value;
  return Object.fromEntries(Object.entries(value).map((pair) => pair.map(normalizeStrings)));
}

function longStringFindings(value: unknown): Finding[] {
  const findings: Finding[] = [];
  forEachString(value, (text, at) => {
    if (text.length <= LIMITS.stringLength) return;
    const message = `This text has ${text.length} characters, and the limit is ${LIMITS.stringLength}.`;
    findings.push({ at: [...at], message, fix: 'Shorten it.' });
  });
  return findings;
}
