import pMap from 'p-map';
import { fileProblem, type Problem } from '../../core/problems/problem.ts';
import { compareText, countOf } from '../../core/text/text.ts';
import { CONCURRENCY, REQUEST_SECONDS } from '../http/limits.ts';
import { failureReason, tlsFix } from '../http/request.ts';
import { adviceFor, type RuleId, type Host } from './advice.ts';
import { type SiteResponse, request, type RequestOptions } from './client.ts';

interface Finding {
  id: RuleId;
  message: string;
  /** In place of the rule's own. */
  fix: string | undefined;
  urls: Set<string>;
}

/** One run of verify against one site: its requests, and the problems that they showed. */
export class Inspection {
  /** The address of the site, with a final slash. */
  readonly root: string;
  requests = 0;
  readonly #deadline: AbortSignal;
  readonly #findings = new Map<string, Finding>();

  constructor(root: string, seconds: number) {
    this.root = root;
    this.#deadline = AbortSignal.timeout(seconds * 1000);
  }

  get isOutOfTime(): boolean {
    return this.#deadline.aborted;
  }

  /** Undefined after a failure, which has been reported. `path` is below the root of the site. */
  async fetch(path: string, options: RequestOptions = {}): Promise<SiteResponse | undefined> {
    this.requests += 1;
    const url = this.root + path;
    const timeout = AbortSignal.timeout(REQUEST_SECONDS * 1000);
    try {
      return await request(url, options, AbortSignal.any([this.#deadline, timeout]));
    } catch (error) {
      const reason = failureReason(error) + (timeout.aborted ? ` after ${REQUEST_SECONDS} s` : '');
      if (!this.isOutOfTime)
        this.report('unreachable', url, `The request failed: ${reason}.`, tlsFix(reason));
      return undefined;
    }
  }

  /** Visits a few items at a time, until all are done or the time is up. */
  async each<T>(items: readonly T[], visit: (item: T) => Promise<unknown>): Promise<void> {
    await pMap(items, (item) => this.isOutOfTime || visit(item), { concurrency: CONCURRENCY.site });
  }

  /** One wrong setting shows on every card, so findings with the same message are one problem. */
  report(id: RuleId, url: string, message: string, fix?: string): void {
    const key = `${id} ${message}`;
    const finding = this.#findings.get(key) ?? { id, message, fix, urls: new Set() };
    finding.urls.add(url);
    this.#findings.set(key, finding);
  }

  problems(host: Host | undefined): Problem[] {
    return [...this.#findings.values()]
      .map(({ id, message, fix, urls }) => {
        const [first = this.root, ...others] = [...urls].sort(compareText);
        const more = countOf(others.length, 'other address', 'other addresses');
        return fileProblem(first, id, {
          message: others.length > 0 ? `${message} The same applies to ${more}.` : message,
          ...adviceFor(id, host),
          ...(fix && { fix }),
        });
      })
      .sort((a, b) => compareText(a.rule, b.rule) || compareText(a.file, b.file));
  }
}
