// Which files on disk we may replace or delete: only those whose hash we recorded.
import { hash } from 'node:crypto';
import { readFileSync } from 'node:fs';

/** `current` has the wanted text, `ours` a recorded one, and `foreign` has no record at all. */
export type FileState = 'absent' | 'current' | 'ours' | 'edited' | 'foreign';

export function sha256(content: string | Uint8Array): string {
  return hash('sha256', content);
}

/** Git may check our files out with CRLF line ends, which is not an edit. */
export function readGenerated(root: string, path: string): string {
  return readFileSync(`${root}/${path}`, 'utf8').replaceAll('\r\n', '\n');
}

export function fileState(
  text: string | undefined,
  recordedHashes: readonly unknown[],
  wanted?: string,
): FileState {
  if (text === undefined) return 'absent';
  if (text === wanted) return 'current';
  if (recordedHashes.length === 0) return 'foreign';
  return recordedHashes.includes(sha256(text)) ? 'ours' : 'edited';
}
