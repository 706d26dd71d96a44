import type { SatteriResolvedOptions } from '@astrojs/markdown-satteri';

const CODE_IMPORT = "import FencedCode from '/src/components/Code.astro';";

/**
 * Makes the manual's fenced code the site's own code block, which has classes for colours and a
 * Copy button; `title="…"` after the language labels it. A table scrolls when it is too wide.
 */
export const manualMarkup: SatteriResolvedOptions['hastPlugins'][number] = {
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
          code: context.textContent(node),
          lang: lang ?? 'text',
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
