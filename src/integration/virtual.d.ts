declare module 'virtual:mcp-directory/site' {
  const site: () => import('./site-module.ts').SiteData;
  export default site;
  /** Only a renderer has it. */
  export function provideSite(site: import('./site-module.ts').SiteData): void;
  /** Astro's `base` when the pages were compiled. */
  export const compiledBase: string;
  /** Not `import.meta.env.DEV`, which any variable named DEV in the environment overrides. */
  export const isDevServer: boolean;
}

declare module 'virtual:mcp-directory/articles' {
  /** By the article's path. */
  const modules: Record<
    string,
    { Content(props: object): unknown; getHeadings(): import('astro').MarkdownHeading[] }
  >;
  export default modules;
}
