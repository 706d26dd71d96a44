import type { Rendering } from '../core/outputs/render.ts';
import { groupBy } from '../core/json/maps.ts';
import { countOf } from '../core/text/text.ts';
import type { SyncResult } from '../node/output-files/sync.ts';

const MAX_NAMED = 3;
const MAX_REASONS = 8;

/** A line for each output, and then one for each reason to skip entries. */
export function summarizeOutputs({ outputs, skipped }: Rendering): string[] {
  const width = Math.max(...outputs.map(({ id }) => id.length));
  const lines = outputs.map(
    (output) => `${output.id.padEnd(width)}  ${output.emitted} emitted, ${output.skipped} skipped`,
  );
  const reasons = [...groupBy(skipped, ({ reason }) => reason)]
    .map(([reason, skips]) => ({ reason, ids: [...new Set(skips.map(({ id }) => id))] }))
    .sort((a, b) => b.ids.length - a.ids.length);
  if (reasons.length > 0) lines.push('Why entries are skipped (--json lists every skip):');
  for (const { reason, ids } of reasons.slice(0, MAX_REASONS))
    lines.push(`  ${ids.length > MAX_NAMED ? `${ids.length} entries` : ids.join(', ')}: ${reason}`);
  if (reasons.length > MAX_REASONS)
    lines.push(`  and ${countOf(reasons.length - MAX_REASONS, 'more reason')}.`);
  return lines;
}

export function summarizeSync({ written, removed, unchanged }: SyncResult, folder: string): string {
  return `${folder}: ${countOf(written.length, 'file')} written, ${removed.length} removed, ${unchanged} unchanged.`;
}
