// The owner's own pages: integrations/pages/<name>.mdx is published at /<name>/.
import { join } from 'node:path';
import { parseFrontmatter } from 'astro/markdown';
import { decodeText } from '../core/json/decode.ts';
import type { Settings } from '../core/listing/settings.ts';
import { LIMITS } from '../core/problems/limits.ts';
import { fileProblem, type Level, type Problem } from '../core/problems/problem.ts';
import { compareText } from '../core/text/text.ts';
import { displayPath, listFolder, readSource } from '../node/files.ts';
import { siteRoutes } from './routes.ts';

export interface Article {
  file: string;
  /** Below the directory's home page, with a final slash. */
  path: string;
  title: string;
  description?: string;
  /** Only a page of the manual has one. */
  section?: string;
  order: number;
  /** The MDX, with blank lines in place of the frontmatter. */
  body: string;
}

const FRONTMATTER_FIX = 'Start the file with three lines: ---, title: Your title, ---.';

function problem(file: string, message: string, fix: string, level: Level = 'error'): Problem[] {
  return [fileProblem(displayPath(file), 'page', { message, fix, level })];
}

export function readArticle(file: string, path: string): Article | Problem[] {
  const source = readSource(file, LIMITS.authoredFileBytes);
  if (!('content' in source)) return [source];
  const text = decodeText(source.content);
  if (typeof text !== 'string') return problem(file, text.message, text.fix);
  let parsed: { frontmatter: Record<string, unknown>; content: string };
  try {
    parsed = parseFrontmatter(text, { frontmatter: 'empty-with-spaces' });
  } catch {
    const fix = 'Write one "key: value" on each line, and quote a value that contains a colon.';
    return problem(file, 'The frontmatter is not valid YAML.', fix);
  }
  const { title, description, section, order = Infinity } = parsed.frontmatter;
  if (typeof title !== 'string' || title.trim() === '')
    return problem(file, 'Expected a "title" in the frontmatter, as text.', FRONTMATTER_FIX);
  if (description !== undefined && typeof description !== 'string')
    return problem(file, 'Expected text as the "description".', 'Put it in quotes.');
  if (typeof order !== 'number')
    return problem(file, 'Expected a number as the "order".', 'Write it like "order: 2".');
  const body = parsed.content;
  return {
    file,
    path,
    title,
    description,
    order,
    body,
    ...(typeof section === 'string' && { section }),
  };
}

/** For `build`, where Astro's <Image> gives an address that only Astro's own server answers. */
export function resizedPictureProblems({ file }: Article, html: string): Problem[] {
  const fix = 'Write ![its text](./picture.png) instead of <Image> or <Picture>.';
  return /<img\b[^>]* src="[^"]*\/_image\/?\?/.test(html)
    ? problem(file, 'A build does not resize pictures.', fix)
    : [];
}

export function compareArticles(a: Article, b: Article): number {
  return a.order - b.order || compareText(a.path, b.path);
}

export function readOwnerPages(
  folder: string,
  settings: Settings,
): {
  articles: Article[];
  problems: Problem[];
} {
  const taken = new Set([
    'index',
    ...(settings.pages.manual ? ['docs'] : []),
    ...siteRoutes({ ...settings, prefix: '' }).map(({ pattern }) =>
      pattern.replace(/^\/|\/\[\.\.\.\w+\]$/g, ''),
    ),
  ]);
  const read = (fileName: string, isFolder: boolean): Article | Problem[] => {
    const file = join(folder, fileName);
    const name = fileName.replace(/\.mdx$/, '');
    if (isFolder || name === fileName) {
      const names = isFolder ? listFolder(file).map((item) => item.name) : [fileName];
      if (!names.some((one) => /\.mdx?$/i.test(one))) return [];
      const fix = 'Rename or move it, or start its name with _ to leave it out.';
      return problem(
        file,
        'Only .mdx files directly in the pages folder are published.',
        fix,
        'warning',
      );
    }
    if (!/^[a-z\d][\w-]*$/i.test(name)) {
      const fix = 'Name the file with letters, digits, hyphens and underscores.';
      return problem(file, "The file's name cannot be part of an address.", fix);
    }
    if (taken.has(name.toLowerCase())) {
      const ours = name === 'index' ? 'home page' : `page /${name.toLowerCase()}/`;
      return problem(file, `Its path is that of the directory's own ${ours}.`, 'Rename the file.');
    }
    const article = readArticle(file, `${name}/`);
    return Array.isArray(article) ? article : { ...article, section: undefined };
  };
  const results = listFolder(folder)
    .filter(({ name }) => !/^[._#~]/.test(name))
    .map((item) => read(item.name, item.isDirectory()));
  return {
    articles: results.flatMap((one) => (Array.isArray(one) ? [] : one)).sort(compareArticles),
    problems: results.flatMap((one) => (Array.isArray(one) ? one : [])),
  };
}
