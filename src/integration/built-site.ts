// What is added to Astro's output.
import { mkdirSync, readFileSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { hostSiteFiles } from '../core/hosts/files.ts';
import { sitemapFiles } from '../core/outputs/sitemap.ts';
import { writeTree } from '../node/files.ts';
import { addHostFiles, hostFilesOf } from '../node/hosts/host-files.ts';
import { recordBuiltFiles } from '../node/site/built-files.ts';
import { formatSiteMarker, SITE_MARKER } from '../node/site/marker.ts';
import { copyOwnersFiles, generatedFiles, publicFiles } from '../node/site/static-files.ts';
import type { Article } from './articles.ts';
import type { Content } from './content.ts';
import { indexFiles } from './search-index.ts';

export interface Output {
  folder: string;
  publicFolder: string;
  /** The files that routes gave, below `folder`. */
  ours: string[];
  hosts: string[];
}

/** Our links end in a slash, also where the host site's `build.format` makes pages name.html. */
export function asFolder(folder: string, file: string): string {
  if (!/(?<!(?:^|\/)index|^404)\.html$/.test(file)) return file;
  const page = file.replace(/\.html$/, '');
  mkdirSync(join(folder, page), { recursive: true });
  renameSync(join(folder, file), join(folder, page, 'index.html'));
  return `${page}/index.html`;
}

function addSitemap(site: Content, folder: string, ours: readonly string[]): string[] {
  const { settings } = site.directory;
  const pages = ours.flatMap(
    (file) => /^(.*)index\.html$/.exec(file.slice(settings.prefix.length))?.[1] ?? [],
  );
  const files = sitemapFiles(settings, pages.sort());
  writeTree(join(folder, settings.prefix), files);
  return files.map(({ path }) => settings.prefix + path);
}

/** What `build` adds while pages are rendered, for a project that runs Astro itself. */
export async function addGenerated(site: Content, folder: string): Promise<void> {
  writeTree(folder, generatedFiles(site));
  const home = join(folder, site.directory.settings.prefix);
  const htmlOf = ({ path }: Article): string =>
    readFileSync(join(home, path, 'index.html'), 'utf8');
  writeTree(home, await indexFiles(site.articles, htmlOf));
}

/**
 * The generated files and the search index are in the folder by now, and `written` is all that it
 * holds: listing a large site again would take seconds. Returns the number of files.
 */
export function finishWholeSite(site: Content, output: Output, written: readonly string[]): number {
  const { folder, ours } = output;
  const sitemaps = addSitemap(site, folder, ours);
  writeTree(folder, [{ path: SITE_MARKER, text: formatSiteMarker(site.directory.settings) }]);
  // After ours, so that an owner's robots.txt or favicon replaces it.
  const owners = copyOwnersFiles(site, output.publicFolder, folder);
  const { inSite } = hostFilesOf(site, folder);
  addHostFiles(folder, inSite);
  const hosts = inSite.map(({ path }) => path);
  return recordBuiltFiles(folder, [...written, ...sitemaps, SITE_MARKER, ...owners, ...hosts]);
}

export async function finishHostSite(site: Content, output: Output): Promise<void> {
  const { folder, ours } = output;
  const { owners, generated } = publicFiles(output.publicFolder);
  for (const path of generated) rmSync(join(folder, path), { force: true });
  await addGenerated(site, folder);
  addSitemap(site, folder, ours);
  addHostFiles(folder, hostSiteFiles(site.directory.settings, ours, [...output.hosts, ...owners]));
}
