import type { SatteriResolvedOptions } from '@astrojs/markdown-satteri';
import { isPublished, type Settings } from '../core/listing/settings.ts';
import { sourcePath } from '../node/package-root.ts';
import { highlight } from './highlight.ts';

type HastPlugin = SatteriResolvedOptions['hastPlugins'][number];

const CODE_IMPORT = `import FencedCode from ${JSON.stringify(sourcePath('components/Code.astro'))};`;
/** Inline code of up to this many characters fits one line of a phone. */
const MAX_UNBROKEN_LENGTH = 28;

/**
 * Makes the manual's fenced code the site's own code block, which has classes for colours and a
 * Copy button; `title="…"` after the language labels it. A table scrolls when it is too wide,
 * and a heading, which has to have its id by now, gets a link to itself.
 */
export const manualMarkup: HastPlugin = {
  name: 'manual-markup',
  after(root, context) {
    if (context.data.hasCode) context.prependChild(root, { type: 'mdxjsEsm', value: CODE_IMPORT });
  },
  element: [
    {
      filter: ['pre'],
      visit(node, context) {
        const { lang, meta } = (node.children[0]?.data ?? {}) as { lang?: string; meta?: string };
        const props = {
          html: highlight(context.textContent(node).trimEnd(), lang ?? 'text'),
          label: /title="([^"]*)"/.exec(meta ?? '')?.[1] ?? '',
        };
        context.data.hasCode = true;
        return {
          type: 'mdxJsxFlowElement',
          name: 'FencedCode',
          attributes: Object.entries(props).map(([name, value]) => ({
            type: 'mdxJsxAttribute',
            name,
            value,
          })),
          children: [],
        };
      },
    },
    {
      filter: ['code'],
      visit(node, context) {
        // A browser would break a flag after its "--".
        const text = context.textContent(node);
        if (text.includes('-') && !text.includes('\n') && text.length <= MAX_UNBROKEN_LENGTH)
          context.setProperty(node, 'className', ['unbroken']);
      },
    },
    {
      filter: ['h2', 'h3'],
      visit(node, context) {
        const href = `#${String(node.properties.id)}`;
        const ariaLabel = `Link to ${context.textContent(node)}`;
        context.wrapNode(node, {
          type: 'element',
          tagName: 'div',
          properties: { className: ['heading'] },
          children: [
            { type: 'element', tagName: 'a', properties: { href, ariaLabel }, children: [] },
          ],
        });
      },
    },
    {
      filter: ['table'],
      visit(node, context) {
        context.wrapNode(node, { raw: '<div class="table-scroll" tabindex="0"></div>' });
      },
    },
    {
      filter: ['th', 'td'],
      visit(node, context) {
        // A column's alignment would be a style attribute, which the CSP refuses.
        if (node.properties.style) context.setProperty(node, 'style', undefined);
      },
    },
  ],
};

/** In the page at `path`, a link to a part of the site that is switched off becomes its text. */
export function withoutDeadLinks(settings: Settings, path: string): HastPlugin {
  const home = `${settings.site}/`;
  return {
    name: 'without-dead-links',
    element: [
      {
        filter: ['a'],
        visit(node, context) {
          const target = URL.parse(String(node.properties.href), home + path)?.href;
          if (target?.startsWith(home) && !isPublished(settings, target.slice(home.length)))
            return { type: 'text', value: context.textContent(node) };
          return undefined;
        },
      },
    ],
  };
}
