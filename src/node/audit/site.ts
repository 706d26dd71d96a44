// Gets a directory's index.json from its site, or from a saved copy.
import { statSync } from 'node:fs';
import { join } from 'node:path';
import { type AuditDirectory, toAuditDirectory } from '../../core/audit/known.ts';
import { readSiteIndex } from '../../core/audit/read-index.ts';
import type { SourceFile } from '../../core/json/read.ts';
import { fileProblem, type Problem } from '../../core/problems/problem.ts';
import { parseUrl } from '../../core/text/urls.ts';
import { orProblem, readSource } from '../files.ts';
import { REQUEST_SECONDS } from '../http/limits.ts';
import {
  failureReason,
  type HttpResponse,
  readResponse,
  tlsFix,
  withRetries,
} from '../http/request.ts';

export interface LoadedDirectory {
  /** Absent where there is nothing to compare a config with. */
  directory?: AuditDirectory;
  problems: Problem[];
}

const SAVE =
  'If it needs a sign-in or a proxy, save its index.json with another tool, and give --from that file.';

async function download(address: string): Promise<SourceFile | Problem> {
  const url = parseUrl(address);
  if (!url)
    return fileProblem('--from', 'site-index', {
      message: 'This is not a valid URL.',
      fix: 'Write it like https://mcp.example.com.',
    });
  if (!url.pathname.endsWith('.json')) url.pathname = url.pathname.replace(/\/?$/, '/index.json');
  // Without the user name and the query, either of which may be a credential.
  const file = url.origin + url.pathname;
  const fail = (message: string, fix = `Check the address. ${SAVE}`): Problem =>
    fileProblem(file, 'site-index', { message, fix });
  if (url.username || url.password) return fail('The address has a user name or a password.');
  const { status, body, error } = await withRetries(
    async (): Promise<Partial<HttpResponse> & { error?: string }> => {
      try {
        const signal = AbortSignal.timeout(REQUEST_SECONDS * 1000);
        return await readResponse(await fetch(url, { signal }));
      } catch (failure) {
        return { error: failureReason(failure) };
      }
    },
  );
  if (status === 200 && body) return { file, content: body };
  return fail(`The request failed: ${error ?? `HTTP ${status}`}.`, error && tlsFix(error));
}

function readSaved(path: string): SourceFile | Problem {
  return orProblem(() =>
    readSource(statSync(path).isDirectory() ? join(path, 'index.json') : path),
  );
}

export async function loadFromSite(from: string, day: string): Promise<LoadedDirectory> {
  const source = /^https?:/i.test(from) ? await download(from) : readSaved(from);
  if ('rule' in source) return { problems: [source] };
  const index = readSiteIndex(source);
  if ('rule' in index) return { problems: [index] };
  const directory = toAuditDirectory(index, day);
  if (directory.day === day) return { directory, problems: [] };
  const warning = fileProblem(source.file, 'site-index', {
    level: 'warning',
    message: `The index was made for ${directory.day}, so expiry is judged on that day and not on ${day}.`,
    fix: 'Check this machine’s clock. To judge an earlier day, use --catalog.',
  });
  return { directory, problems: [warning] };
}
