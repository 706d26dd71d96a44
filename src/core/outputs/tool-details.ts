// `tools.json` beside an entry's page, which only that page reads. It is no route of Astro's, since
// each of those costs a request and a response.
import { memoize } from '../json/memoize.ts';
import { type Listing, mcpConnections } from '../listing/listing.ts';
import { assessConnection } from '../risk/assess.ts';
import { entryPagePath } from '../text/entry-link.ts';
import { toolDetailsHtml } from '../tool-list/details-html.ts';

/** Beyond this, the details would outweigh the page, so they are fetched when a row is opened. */
const MAX_INLINE_LENGTH = 5000;

export interface ToolDetailsFile {
  toolDetailsVersion: 1;
  tools: { connection: string; name: string; html: string }[];
}

function* detailsOf(listing: Listing): Generator<ToolDetailsFile['tools'][number]> {
  for (const connection of mcpConnections(listing)) {
    for (const { name, definition } of assessConnection(connection).rows) {
      const html = toolDetailsHtml(definition)?.html;
      if (html !== undefined) yield { connection: connection.id, name, html };
    }
  }
}

function fitsInline(details: Iterable<{ html: string }>): boolean {
  let length = 0;
  for (const { html } of details) if ((length += html.length) > MAX_INLINE_LENGTH) return false;
  return true;
}

/** Filled in by whoever first knows, since the details are too large to keep. */
const placeOf = memoize((): { isInline?: boolean } => ({}), 'tool-details');

export function hasInlineDetails(listing: Listing): boolean {
  return (placeOf(listing).isInline ??= fitsInline(detailsOf(listing)));
}

export const toolDetailsPath = (id: string): string => `${entryPagePath(id)}tools.json`;

/** One at a time, since together they are as large as the tool lists. */
export function* toolDetailsFiles(
  listings: readonly Listing[],
): Generator<{ path: string; text: string }> {
  for (const listing of listings) {
    const tools = [...detailsOf(listing)];
    if ((placeOf(listing).isInline = fitsInline(tools))) continue;
    const file: ToolDetailsFile = { toolDetailsVersion: 1, tools };
    yield { path: toolDetailsPath(listing.id), text: JSON.stringify(file) };
  }
}
