// Pagefind's index of the manual and the owner's pages. Entries have their own, in core/search.
import * as pagefind from 'pagefind';
import { Markup, markup } from '../core/text/html.ts';
import type { TreeFile } from '../node/files.ts';
import type { Article } from './articles.ts';

/** Hosts cap the number of files. */
const MAX_FRAGMENTS = 50;
/** It takes under a second. Its client waits for ever if the program has died. */
const TIMEOUT_SECONDS = 120;
/** Pagefind's ready-made interfaces, which no page loads. */
const UNUSED_FILE = /-(?:ui|highlight)\.(?:js|css)$/;

// These read our own markup, in which text has its "<" escaped.
const ARTICLE = /<article\b[^>]*>([^]*)<\/article>/;
/** A heading, or an item of a reference list, such as a rule. */
const SECTION_START = /(?=<(?:h[23]|div) id=")/;
const SECTION_HEAD = /^<\w+ id="([^"]*)"[^>]*>(?:\s*<dt>)?([^]*?)(?:<\/h\d>|<small>|<\/dt>)/;

/** A record for each section, so that all words have to be in one, and a result opens on it. */
function sectionsOf({ path, title }: Article, html: string): pagefind.HTMLFile[] {
  const body = (ARTICLE.exec(html)?.[1] ?? '').replace(/<h1\b[^]*?<\/h1>/, '');
  return body.split(SECTION_START).map((section) => {
    const [head = '', id, heading] = SECTION_HEAD.exec(section) ?? [];
    const name = heading === undefined ? title : new Markup(heading);
    const page =
      heading !== undefined &&
      markup`<p data-pagefind-meta="page" data-pagefind-ignore>${title}</p>`;
    const text = new Markup(section.slice(head.length));
    return {
      url: `/${path}${id === undefined ? '' : `#${id}`}`,
      content:
        markup`<html lang="en"><article><h1>${name}</h1>${page}<div>${text}</div></article></html>`
          .html,
    };
  });
}

function assertDone({ errors }: { errors: string[] }): void {
  if (errors.length > 0) throw new Error(`Pagefind failed: ${errors.join(' ')}`);
}

/** Pagefind does not write them itself, since it crashes on a full disk. */
async function runPagefind(
  articles: readonly Article[],
  htmlOf: (article: Article) => string,
): Promise<TreeFile[]> {
  const { index, errors } = await pagefind.createIndex({
    maxFragments: MAX_FRAGMENTS,
    rootSelector: 'article',
    forceLanguage: 'en',
    excludeSelectors: ['button'],
  });
  if (!index) throw new Error(`Pagefind did not start: ${errors.join(' ')}`);
  const sections = articles.flatMap((article) => sectionsOf(article, htmlOf(article)));
  (await Promise.all(sections.map((section) => index.addHTMLFile(section)))).forEach(assertDone);
  const result = await index.getFiles();
  assertDone(result);
  await pagefind.close();
  return result.files
    .filter(({ path }) => !UNUSED_FILE.test(path))
    .map(({ path, content }) => ({
      path: `pagefind/${path.replaceAll('\\', '/')}`,
      text: content,
    }));
}

export async function indexFiles(
  articles: readonly Article[],
  htmlOf: (article: Article) => string,
): Promise<TreeFile[]> {
  if (articles.length === 0) return [];
  const { promise, resolve, reject } = Promise.withResolvers<TreeFile[]>();
  const timer = setTimeout(() => {
    reject(new Error(`Pagefind did not answer in ${TIMEOUT_SECONDS} seconds.`));
  }, TIMEOUT_SECONDS * 1000);
  runPagefind(articles, htmlOf).then(resolve, reject);
  return promise.finally(() => {
    clearTimeout(timer);
  });
}
