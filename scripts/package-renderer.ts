// Writes lib/renderer, so that a build need not run Astro's bundler.
import { cpSync, mkdtempSync, readFileSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { compileRenderer } from '../src/integration/compile-renderer.ts';
import { loadOutline } from '../src/integration/content.ts';
import {
  PACKAGED_RENDERER,
  rendererIn,
  rendererRecords,
  hasCurrentRenderer,
} from '../src/integration/renderer.ts';
import { listFiles, writeTree } from '../src/node/files.ts';
import { packageRoot } from '../src/node/package-root.ts';

const folder = join(packageRoot(), PACKAGED_RENDERER);

/** Astro names components by their paths. The names only have to match, and the paths are private. */
function withoutPaths(code: string, work: string): string {
  // Not the package's folder alone: /app is also a part of much other text.
  const folders: [path: string, name: string][] = [
    [work, 'work'],
    [join(packageRoot(), 'src'), 'src'],
    [join(packageRoot(), 'node_modules'), 'node_modules'],
  ];
  let text = code;
  for (const [path, name] of folders)
    for (const spelling of [pathToFileURL(path).pathname, path.replaceAll('\\', '/')])
      text = text.replaceAll(`${spelling}/`, `/mcp-directory/${name}/`);
  return text;
}

async function compile(work: string): Promise<void> {
  // No settings are beside this catalog, so they are the defaults.
  await compileRenderer(loadOutline({ catalog: join(work, 'catalog') }), work, { portable: true });
  const [from, to] = [rendererIn(work), rendererIn(folder)];
  rmSync(folder, { recursive: true, force: true });
  cpSync(from.assets, to.assets, { recursive: true });
  const files = listFiles(from.code)
    .filter((path) => !path.startsWith('.vite/'))
    .map((path) => ({
      path,
      text: withoutPaths(readFileSync(join(from.code, path), 'utf8'), work),
    }));
  writeTree(to.code, files);
}

if (!hasCurrentRenderer()) {
  const records = rendererRecords();
  const work = realpathSync(mkdtempSync(join(tmpdir(), 'mcp-directory-renderer-')));
  try {
    await compile(work);
    // Last, since a renderer without them is not used.
    writeTree(folder, records);
  } finally {
    rmSync(work, { recursive: true, force: true });
  }
}
