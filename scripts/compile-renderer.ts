// Writes lib/renderer, so that a build need not run Astro's bundler.
import { cpSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { compileRenderer } from '../src/integration/compile-renderer.ts';
import { loadOutline } from '../src/integration/content.ts';
import {
  PACKAGED_RENDERER,
  rendererIn,
  SOURCES_FILE,
  sourcesDigest,
} from '../src/integration/renderer.ts';
import { listFiles } from '../src/node/files.ts';
import { packageRoot } from '../src/node/package-root.ts';

const work = realpathSync(mkdtempSync(join(tmpdir(), 'mcp-directory-renderer-')));
const folder = join(packageRoot(), PACKAGED_RENDERER);

/** Astro names components by their paths. The names only have to match, and these are private. */
function withoutOwnPaths(code: string): string {
  const spellings = (path: string): string[] => [
    pathToFileURL(path).pathname,
    path.replaceAll('\\', '/'),
  ];
  return [work, packageRoot()]
    .flatMap(spellings)
    .reduce((text, path) => text.replaceAll(`${path}/`, '/mcp-directory/'), code);
}

try {
  const digest = sourcesDigest();
  // No settings are beside this catalog, so they are the defaults.
  const outline = loadOutline({ catalog: join(work, 'catalog') });
  await compileRenderer(outline, work, { portable: true });
  const [from, to] = [rendererIn(work), rendererIn(folder)];
  rmSync(folder, { recursive: true, force: true });
  cpSync(from.assets, to.assets, { recursive: true });
  cpSync(from.code, to.code, { recursive: true });
  for (const file of listFiles(to.code).map((path) => join(to.code, path)))
    writeFileSync(file, withoutOwnPaths(readFileSync(file, 'utf8')));
  // Last, since a renderer without it is not used.
  writeFileSync(join(folder, SOURCES_FILE), digest);
} finally {
  rmSync(work, { recursive: true, force: true });
}
