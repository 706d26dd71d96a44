import { composed } from '../text/text.ts';

const isAscii = (text: string): boolean => !/[^\0-\x7F]/.test(text);

/** Runs of letters and digits, in lower case and without accents. */
export function wordsOf(text: string): string[] {
  if (isAscii(text)) return text.toLowerCase().match(/[a-z\d]+/g) ?? [];
  const plain = text.replace(/\p{M}/gu, '').normalize('NFKD').replace(/\p{M}/gu, '');
  return composed(plain.toLowerCase()).match(/[\p{L}\p{N}]+/gu) ?? [];
}

export function squash(text: string): string {
  return wordsOf(text).join('');
}

const UNSPACED = /([\p{scx=Han}\p{scx=Hira}\p{scx=Kana}\p{scx=Hang}\p{scx=Thai}]+)/u;

export function isUnspaced(word: string): boolean {
  return UNSPACED.test(word);
}

/** Each character with the next, and the last one alone, so that a single one is found too. */
function bigramsOf(run: string): string[] {
  return Array.from(run).map((character, at, all) => character + (all[at + 1] ?? ''));
}

/** Words, with bigrams for scripts that put no spaces between theirs. That needs no dictionary. */
export function tokensOf(text: string): string[] {
  const words = wordsOf(text);
  if (isAscii(text) || !isUnspaced(words.join(''))) return words;
  return words
    .flatMap((word) => word.split(UNSPACED))
    .flatMap((part) => (isUnspaced(part) ? bigramsOf(part) : part || []));
}

/** "getHTTPStatus" becomes "get HTTP Status". */
export function splitCamelCase(text: string): string {
  return text.replace(/(\p{Ll})(?=\p{Lu})|(\p{Lu})(?=\p{Lu}\p{Ll}{2})/gu, '$1$2 ');
}

/**
 * Whether a text contains the start of each word of a query. For a word that it does not know,
 * Pagefind falls back on any shorter one that it begins with, so "a" would answer "apricot".
 */
export function containsQueryPrefixes(text: string, query: string): boolean {
  const letters = squash(text);
  return query.split(/\s+/).every((typed) => {
    const word = squash(typed).replace(/s$/, '');
    return letters.includes(word.slice(0, Math.max(4, word.length * 0.6)));
  });
}
