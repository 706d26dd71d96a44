import type { Rendering } from '../core/render.ts';
import { EXAMPLE_NAMESPACE, EXAMPLE_SITE, type Settings } from '../core/settings.ts';
import { countOf } from '../core/text.ts';
import type { SyncResult } from '../node/generated/sync.ts';

const MOST_NAMED = 3;

/** A line for each output, and under it one for each reason to skip entries. */
export function summarizeOutputs({ outputs, skipped }: Rendering): string[] {
  const width = Math.max(...outputs.map(({ id }) => id.length));
  return outputs.flatMap((output) => {
    const idsByReason = new Map<string, string[]>();
    for (const { id, reason } of skipped.filter((skip) => skip.output === output.id)) {
      if (!idsByReason.get(reason)?.push(id)) idsByReason.set(reason, [id]);
    }
    const reasons = [...idsByReason].map(
      ([reason, ids]) =>
        `    ${ids.length > MOST_NAMED ? `${ids.length} entries` : ids.join(', ')}: ${reason}`,
    );
    return [
      `${output.id.padEnd(width)}  ${output.emitted} emitted, ${output.skipped} skipped`,
      ...reasons,
    ];
  });
}

export function summarizeSync({ written, removed, unchanged }: SyncResult, folder: string): string {
  return `${folder}: ${countOf(written.length, 'file')} written, ${removed.length} removed, ${unchanged} unchanged.`;
}

/** A note and not a warning, so that the shipped catalog can be tried under --strict. */
export function exampleNotes({ site, namespace }: Settings): string[] {
  const keys = [
    site === EXAMPLE_SITE && `"site" (${site})`,
    namespace === EXAMPLE_NAMESPACE && `"namespace" (${namespace})`,
  ].filter(Boolean);
  return keys.length > 0
    ? [`Before you publish, change the example ${keys.join(' and ')} in directory.json.`]
    : [];
}
