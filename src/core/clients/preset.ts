import type { McpConnection } from '../listing/listing.ts';
import { assessConnection } from '../risk/assess.ts';
import { readOnlyTools } from '../risk/read-only.ts';
import { reviewStatus } from '../risk/review.ts';
import type { ToolSplit } from './target.ts';

/** In a client's list other characters may be a wildcard or a variable, and let in other tools. */
const PLAIN_NAME = /^[\w./-]+$/;

/** Undefined where no tool is known to read, since a client may take an empty list for no limit. */
export function splitTools(connection: McpConnection): ToolSplit | undefined {
  const { names, onPublishersWord } = readOnlyTools(connection);
  const reads = new Set(names.filter((name) => PLAIN_NAME.test(name)));
  if (reads.size === 0) return undefined;
  const known = assessConnection(connection).rows.map(({ name }) => name);
  return {
    reads: [...reads],
    others: known.filter((name) => !reads.has(name)),
    onPublishersWord,
    changedSinceReview: reviewStatus(connection)?.state === 'stale',
  };
}
