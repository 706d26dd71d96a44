import type { RowsFile } from '../../core/search/row.ts';
import { siteRows } from '../../view/rows.ts';

export function GET(): Response {
  return Response.json({ searchVersion: 1, rows: siteRows() } satisfies RowsFile);
}
