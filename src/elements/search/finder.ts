import { nameMatcher } from '../../core/search/names.ts';
import { type Row, ROWS_PATH, type RowsFile } from '../../core/search/row.ts';
import { squash } from '../../core/search/words.ts';
import { fetchJson } from './fetch-json.ts';
import { loadFullText, type ManualHit, NO_HITS, type TextHits } from './full-text.ts';

export interface Found {
  rows: readonly Row[];
  manual: readonly ManualHit[];
  /** `names-only` is final too: the full text did not load. */
  stage: 'pending' | 'complete' | 'names-only';
}

export interface Finder {
  /** Gives the matches by name at once, and then those in the full text after them. */
  find(text: string, signal: AbortSignal): AsyncGenerator<Found>;
}

/** One letter starts a word of nearly every entry. */
const SHORTEST_TEXT = 2;

export async function loadFinder(base: string): Promise<Finder> {
  const fullText = loadFullText(base).catch(() => undefined);
  const { rows } = await fetchJson<RowsFile>(base + ROWS_PATH);
  const matchNames = nameMatcher(rows);
  const byId = new Map(rows.map((row) => [row.id, row]));
  // One search at a time, so that the keystrokes passed meanwhile cost nothing.
  let queue: Promise<TextHits | undefined> = Promise.resolve(undefined);

  return {
    async *find(text, signal) {
      const named = text === '' ? rows : matchNames(text);
      const isShort = squash(text).length < SHORTEST_TEXT;
      yield { rows: named, manual: [], stage: isShort ? 'complete' : 'pending' };
      if (isShort) return;
      queue = queue
        .then(async () => {
          const search = await fullText;
          return signal.aborted ? undefined : search?.(text);
        })
        .catch(() => undefined);
      const hits = await queue;
      const { entryIds, manual } = hits ?? NO_HITS;
      const all = new Set([...named, ...entryIds.flatMap((id) => byId.get(id) ?? [])]);
      yield { rows: [...all], manual, stage: hits ? 'complete' : 'names-only' };
    },
  };
}
