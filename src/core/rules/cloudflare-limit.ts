import { formatBytes } from '../limits.ts';
import { ownValue } from '../json/value.ts';
import { fileProblem, type Problem } from '../problem.ts';
import type { Settings } from '../settings.ts';
import type { Rule } from './rule.ts';

const MOST_FILES = 20_000;
const MOST_BYTES = 25 * 1024 * 1024;

/** Only a built site can be measured, so build calls `cloudflareProblems` itself. */
export const cloudflareLimit: Rule = {
  id: 'cloudflare-limit',
  level: 'warning',
  summary: `The built site has more than the ${MOST_FILES} files of Cloudflare's free plan, or a file over its ${formatBytes(MOST_BYTES)}. Switch this off if you host elsewhere.`,
};

export interface SiteSize {
  fileCount: number;
  largest: { path: string; bytes: number };
}

export function cloudflareProblems(folder: string, size: SiteSize, settings: Settings): Problem[] {
  const { id } = cloudflareLimit;
  const level = ownValue(settings.rules, id) ?? cloudflareLimit.level;
  if (level === 'off') return [];
  const { fileCount, largest } = size;
  const messages = [
    fileCount > MOST_FILES &&
      `The site has ${fileCount} files. Cloudflare takes ${MOST_FILES} on its free plan, and 100000 on paid ones.`,
    largest.bytes > MOST_BYTES &&
      `${largest.path} is ${formatBytes(largest.bytes)}, and Cloudflare takes files of up to ${formatBytes(MOST_BYTES)}.`,
  ];
  const fix = `On Cloudflare, split the catalog${settings.registry ? ', or set "registry" to false' : ''}. On another host, set "${id}" to "off" under "rules".`;
  return messages.flatMap((message) =>
    message ? [fileProblem(folder, id, { level, message, fix })] : [],
  );
}
