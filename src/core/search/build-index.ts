import { stemmer } from 'stemmer';
import { type Listing, mcpConnections } from '../listing/listing.ts';
import { assessConnection } from '../risk/assess.ts';
import { FILLER_WORDS } from './filler.ts';
import { demotionOf } from './order.ts';
import {
  type IndexedEntry,
  packPosting,
  type Postings,
  type SearchIndex,
  WEIGHTS,
} from './search-index.ts';
import { termsOf } from './terms.ts';
import { isUnspaced, splitCamelCase, tokensOf } from './words.ts';

type Weights = Map<string, number>;

/** A description's first sentence says what the tool is for. The rest says how to call it. */
const TOOL_SUMMARY = /^[^]{0,160}?(?=\.\s|\n|$)|^[^]{160}/;
/** A word that stands in several places counts in full for the best, and this much for each other. */
const REPEAT_SHARE = 0.25;
/** Many tools with a word never outweigh a description with it. */
const MAX_TOOL_BOOST = 2.4;

function add(weights: Weights, word: string, weight: number): void {
  const before = weights.get(word) ?? 0;
  weights.set(word, Math.max(before, weight) + REPEAT_SHARE * Math.min(before, weight));
}

function pairsOf(words: readonly string[]): string[] {
  const joined = words.flatMap((word, at) => {
    const [next, third] = [words[at + 1], words[at + 2]];
    if (next === undefined || FILLER_WORDS.has(word) || isUnspaced(word + next)) return [];
    // As in "point of sale".
    if (!FILLER_WORDS.has(next)) return word + next;
    return third === undefined || FILLER_WORDS.has(third) ? [] : word + next + third;
  });
  return joined.map(stemmer);
}

function addToolWords(weights: Weights, texts: Set<string>, weight: number): void {
  const counts = new Map<string, number>();
  for (const word of tokensOf([...texts].join(' '))) counts.set(word, (counts.get(word) ?? 0) + 1);
  for (const [word, count] of counts)
    if (!FILLER_WORDS.has(word))
      add(weights, word, weight * Math.min(count ** 0.4, MAX_TOOL_BOOST));
}

function weigh(listing: Listing): { words: Weights; pairs: Weights } {
  const [words, pairs] = [new Map<string, number>(), new Map<string, number>()];
  const fields: [texts: readonly string[], weight: number][] = [
    [[listing.name], WEIGHTS.name],
    [listing.keywords, WEIGHTS.keyword],
    [
      [listing.description, listing.summary, ...(listing.representativeQueries ?? [])],
      WEIGHTS.description,
    ],
    [listing.categories, WEIGHTS.category],
  ];
  for (const [texts, weight] of fields) {
    const phrases = texts.flatMap((text) => text.split(/[,.;:()]\s/)).map(tokensOf);
    for (const word of new Set(phrases.flat())) add(words, word, weight);
    for (const pair of new Set(phrases.flatMap(pairsOf))) add(pairs, pair, weight);
  }
  for (const word of tokensOf([listing.id, ...termsOf(listing)].join(' ')))
    if (!words.has(word)) words.set(word, WEIGHTS.term);

  const tools = mcpConnections(listing).flatMap((connection) => assessConnection(connection).rows);
  const summaries = tools.map(({ definition }) => TOOL_SUMMARY.exec(definition?.description ?? ''));
  addToolWords(words, new Set(tools.map(({ name }) => splitCamelCase(name))), WEIGHTS.toolName);
  addToolWords(words, new Set(summaries.map((found) => found?.[0] ?? '')), WEIGHTS.toolDescription);
  return { words, pairs };
}

function indexedEntry(listing: Listing): IndexedEntry {
  const tools = mcpConnections(listing).flatMap((connection): IndexedEntry['tools'] => {
    const names = assessConnection(connection).rows.map(({ name }) => name);
    return names.length > 0 ? [[connection.id, names]] : [];
  });
  const { id, name } = listing;
  return { id, name, terms: termsOf(listing), demotion: demotionOf(listing) || undefined, tools };
}

class PostingLists {
  readonly #lists = new Map<string, { last: number; postings: Postings }>();

  add(position: number, weights: Weights): void {
    for (const [word, weight] of weights) {
      let list = this.#lists.get(word);
      if (!list) this.#lists.set(word, (list = { last: 0, postings: [] }));
      list.postings.push(packPosting(position - list.last, weight));
      list.last = position;
    }
  }

  toArray(): [string, Postings][] {
    return Array.from(this.#lists, ([word, { postings }]) => [word, postings]);
  }
}

/** The listings are in the order of the list. */
export function buildSearchIndex(listings: readonly Listing[]): SearchIndex {
  const [words, pairs] = [new PostingLists(), new PostingLists()];
  for (const [position, listing] of listings.entries()) {
    const weights = weigh(listing);
    words.add(position, weights.words);
    pairs.add(position, weights.pairs);
  }
  return { entries: listings.map(indexedEntry), words: words.toArray(), pairs: pairs.toArray() };
}
