import type { AstroConfig, HookParameters } from 'astro';
import type { Plugin } from 'vite';
import type { Settings } from '../core/listing/settings.ts';
import { sourcePath } from '../node/package-root.ts';

type ConfigUpdate = Parameters<HookParameters<'astro:config:setup'>['updateConfig']>[0];

const VITE_INLINE_LIMIT = 4096;

/** For a project that is only the directory. */
export function wholeSiteConfig({ site, root }: Settings): ConfigUpdate {
  return {
    site: new URL(site).origin,
    base: root,
    devToolbar: { enabled: false },
    // The CSP allows no inline style or script.
    build: { inlineStylesheets: 'never', concurrency: 8 },
    vite: {
      build: { assetsInlineLimit: 0 },
      // Scripts find each other without knowing the site's address, so one bundle serves any site.
      experimental: {
        renderBuiltUrl: (_file: string, { ssr }: { ssr: boolean }) =>
          ssr ? undefined : { relative: true },
      },
    },
  };
}

/** Our CSP allows no inline style or script, while the host's own are inlined as before. */
export function hostSiteConfig({ build, vite, adapter }: AstroConfig): ConfigUpdate {
  const sources = sourcePath('').replaceAll('\\', '/');
  const ours = new Set<string>();
  const noteOurFiles: Plugin = {
    name: 'mcp-directory:own-assets',
    generateBundle: {
      order: 'pre',
      handler(_options, bundle) {
        for (const chunk of Object.values(bundle)) {
          if (chunk.type !== 'chunk' || !chunk.moduleIds.some((id) => id.startsWith(sources)))
            continue;
          for (const name of [chunk.fileName, ...(chunk.viteMetadata?.importedCss ?? [])])
            ours.add(name);
        }
      },
    },
  };
  const limit = vite.build?.assetsInlineLimit ?? VITE_INLINE_LIMIT;
  const isAlways = build.inlineStylesheets === 'always';
  const assetsInlineLimit = (file: string, content: Buffer): boolean | undefined => {
    if (ours.has(file)) return false;
    if (isAlways && file.endsWith('.css')) return true;
    return typeof limit === 'function' ? limit(file, content) : content.length < limit;
  };
  return {
    ...(isAlways && { build: { inlineStylesheets: 'auto' } }),
    // An adapter may render pages itself, and then only Astro sees the paths of dynamic routes.
    ...(adapter && { prerenderConflictBehavior: 'error' }),
    vite: { build: { assetsInlineLimit }, plugins: [noteOurFiles] },
  };
}
