// What pages import from the integration. virtual.d.ts has the types.
import { satteri, satteriHeadingIdsPlugin } from '@astrojs/markdown-satteri';
import type { Plugin } from 'vite';
import type { Settings } from '../core/listing/settings.ts';
import type { Article } from './articles.ts';
import type { Outline } from './content.ts';
import { manualMarkup, withoutDeadLinks } from './manual-markup.ts';

/** The query keeps a host site's MDX plugin, and so its Markdown settings, off our pages. */
const articleId = ({ file }: Article): string =>
  `${file.replaceAll('\\', '/')}?mcp-directory-article`;

function articlesModule(articles: readonly Article[]): string {
  const imports = articles.map(
    (one, n) => `import * as a${n} from ${JSON.stringify(articleId(one))};`,
  );
  const members = articles.map(({ path }, n) => `${JSON.stringify(path)}: a${n}`);
  return `${imports.join('\n')}\nexport default { ${members.join(', ')} };`;
}

async function compileArticle(
  { file, path, body }: Article,
  settings: Settings,
): Promise<string | undefined> {
  // Smart punctuation would turn --flag into a dash.
  const processor = satteri({
    hastPlugins: [withoutDeadLinks(settings, path), satteriHeadingIdsPlugin(), manualMarkup],
    features: { smartPunctuation: false },
  });
  const mdx = await processor.createMdxRenderer?.({ syntaxHighlight: false }, { optimize: true });
  const located = (error: Error): never => {
    const line = /^(\d+):\d+:/.exec(error.message)?.[1];
    throw Object.assign(error, { loc: { file, line: line && Number(line) } });
  };
  const compiled = await mdx?.process(body, file, {}).catch(located);
  return compiled && `${compiled.code}\nexport { MDXContent as Content };`;
}

export interface PageSources {
  outline: () => Omit<Outline, 'problems'>;
  /** Its code, from site-module.ts. */
  siteModule: () => string;
}

export function virtualModules({ outline, siteModule }: PageSources): Plugin {
  return {
    name: 'mcp-directory:virtual-modules',
    enforce: 'pre',
    resolveId: { filter: { id: /^virtual:mcp-directory\// }, handler: (id) => `\0${id}` },
    load: {
      filter: { id: /^\0virtual:mcp-directory\/|\?mcp-directory-article$/ },
      async handler(id) {
        const { articles, settings } = outline();
        if (id.endsWith('/articles')) return articlesModule(articles);
        if (id.endsWith('/site'))
          return `${siteModule()}
            export const compiledBase = ${JSON.stringify(settings.root)};
            export const isDevServer = ${String(this.environment.mode === 'dev')};`;
        const article = articles.find((one) => articleId(one) === id);
        const code = article && (await compileArticle(article, settings));
        return code === undefined ? undefined : { code, moduleType: 'js' };
      },
    },
  };
}
