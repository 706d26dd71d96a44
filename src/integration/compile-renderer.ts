// Has Astro bundle the pages, their styles and their scripts, and render none of them.
import { rename } from 'node:fs/promises';
import { join } from 'node:path';
import type { AstroIntegration } from 'astro';
import { sourcePath } from '../node/package-root.ts';
import type { Outline } from './content.ts';
import { ownDependencies } from './outside-root.ts';
import { addPages } from './pages.ts';
import { ENTRY_FILE, rendererIn } from './renderer.ts';
import { PROVIDED_SITE_MODULE } from './site-module.ts';
import { workFolderConfig } from './work-folder.ts';

/** Leaves the renderer in `root`. A `portable` one holds its dependencies, which is slower to make. */
export async function compileRenderer(
  outline: Outline,
  root: string,
  { portable = false, signal }: { portable?: boolean; signal?: AbortSignal } = {},
): Promise<void> {
  const { code, assets } = rendererIn(root);
  const bundle = join(root, 'prerender');
  const integration: AstroIntegration = {
    name: 'mcp-directory',
    hooks: {
      'astro:config:setup'(astro) {
        signal?.throwIfAborted();
        addPages(astro, false, { outline: () => outline, siteModule: () => PROVIDED_SITE_MODULE });
        if (!portable) astro.updateConfig({ vite: { plugins: [ownDependencies()] } });
      },
      'astro:build:setup'({ updateConfig }) {
        signal?.throwIfAborted();
        const input = sourcePath('integration/renderer-entry.ts');
        const prerender = {
          // Astro would put this bundle in the working folder, which is not ours to write in.
          build: {
            outDir: bundle,
            license: portable && { fileName: 'THIRD-PARTY-LICENSES.md' },
            rolldownOptions: { input, output: { entryFileNames: ENTRY_FILE } },
          },
          // From the work folder it could import nothing.
          resolve: { noExternal: true as const },
        };
        updateConfig({ environments: { prerender, ssr: { build: { outDir: bundle } } } });
      },
      'astro:build:start'({ setPrerenderer }) {
        setPrerenderer((prerenderer) => ({
          ...prerenderer,
          // The bundle is whole by now, and Astro is about to delete it.
          setup: () => rename(bundle, code),
          getStaticPaths: () => Promise.resolve([]),
        }));
      },
    },
  };
  const config = workFolderConfig(root, integration);
  const { build } = await import('astro');
  await build({ ...config, outDir: assets });
}
