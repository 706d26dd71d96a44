import { type ImportedRecord, importDocument } from '../import/index.ts';
import { formatJson } from '../json/value.ts';
import type { Review } from './review.ts';

/** The card as `import` would draft it. A card with errors is not handed over. */
export function cardEntry({ publishable, checks }: Review): ImportedRecord | undefined {
  if (checks.some(({ level, at }) => level === 'error' && at[0] === 'card')) return undefined;
  const source = { file: 'server-card.json', content: formatJson(publishable.card) };
  return importDocument(source).records[0];
}
