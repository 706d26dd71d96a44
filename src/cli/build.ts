import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { Command } from 'commander';
import type { Directory } from '../core/listing/listing.ts';
import { hasErrors, type Problem } from '../core/problems/problem.ts';
import { countOf, joinWords } from '../core/text/text.ts';
import { exampleNotes } from '../core/status/example.ts';
import { waitingNotes } from '../core/status/waiting.ts';
import type { Content } from '../integration/content.ts';
import { displayPath } from '../node/files.ts';
import { NOTHING_WRITTEN, type SyncResult } from '../node/output-files/sync.ts';
import { hostsFolderOf } from '../node/hosts/host-files.ts';
import { outerSiteOf } from '../node/hosts/outer-site.ts';
import { buildSite, outFolderProblems } from '../node/site/build.ts';
import { withSiteOutputs } from '../node/site/site.ts';
import { publicFolderOf, syncPublicFolder } from '../node/site/static-files.ts';
import { isNodeNewEnough, rerunOnNewNode } from '../node/toolchain.js';
import { commandLine } from '../node/command-line.ts';
import { asOfOption, type CommonFlags, withCommonFlags } from './flags.ts';
import { summarizeOutputs, summarizeSync } from './output-summary.ts';
import { fails, progress, report } from './report.ts';

interface BuildFlags extends CommonFlags {
  out: string;
}

const MAX_NAMED = 5;

const entryCount = ({ listings }: Directory): string =>
  countOf(listings.length, 'entry', 'entries');

function keptLines(kept: readonly string[]): string[] {
  const more = kept.length > MAX_NAMED ? [`${kept.length - MAX_NAMED} more`] : [];
  const names = joinWords([...kept.slice(0, MAX_NAMED), ...more], 'and');
  return kept.length > 0 ? [`  Kept what no build wrote: ${names}.`] : [];
}

interface Prepared {
  site: Content;
  problems: Problem[];
  sync: SyncResult;
}

/** Brings the public folder up to date, or reports why the site cannot be built. */
async function prepare(content: Content, flags: BuildFlags): Promise<Prepared | undefined> {
  const site = { ...content, outerSite: outerSiteOf(flags.out, content.directory.settings) };
  const { skipped, outputs, directory } = site;
  const problems = [...site.problems, ...outFolderProblems(site.paths, flags.out)];
  const isSound = !fails(problems, flags);
  const sync = isSound ? await syncPublicFolder(site, flags) : NOTHING_WRITTEN;
  problems.push(...sync.problems);
  if (!isSound || hasErrors(problems)) {
    const isTouched = sync.written.length + sync.removed.length > 0;
    const summary = isTouched ? 'The site was not built.' : 'Nothing was written.';
    report({ problems, skipped, outputs }, flags, [summary]);
    return undefined;
  }
  progress(flags, `Building the site for ${entryCount(directory)}…`);
  return { site, problems, sync };
}

async function build(flags: BuildFlags): Promise<void> {
  if (!isNodeNewEnough()) {
    process.exitCode = rerunOnNewNode();
    return;
  }
  const { loadOutline, loadPageContent } = await import('../integration/content.ts');
  const { renderSite } = await import('../integration/render-site.ts');
  const outline = loadOutline(flags);
  let preparing: Promise<Prepared | undefined> | undefined;
  const complete = (): Promise<Prepared | undefined> =>
    (preparing ??= prepare(withSiteOutputs(loadPageContent(flags, outline)), flags));
  // Compiling pages starts before the catalog is checked, unless a refusal would leave a folder behind.
  const canStart =
    existsSync(dirname(flags.out)) && outFolderProblems(outline.paths, flags.out).length === 0;
  if (!canStart && !(await complete())) return;
  const built = await buildSite(flags.out, (work) =>
    renderSite(outline, work, async () => (await complete())?.site),
  );
  const prepared = await complete();
  if (!built || !prepared) return;

  const { site, sync } = prepared;
  const { skipped, outputs, directory } = site;
  const { kept } = built;
  const problems = [...prepared.problems, ...built.problems];
  const publicFolder = publicFolderOf(site, flags);
  const hosts = displayPath(hostsFolderOf(flags.out, directory.settings));
  const out = displayPath(flags.out);
  report({ ...sync, problems, skipped, outputs, out, hosts, kept }, flags, [
    ...summarizeOutputs(site),
    ...(publicFolder === undefined
      ? []
      : [summarizeSync(sync, displayPath(join(publicFolder, '.well-known')))]),
    `${out}: the site, with ${entryCount(directory)}.`,
    ...keptLines(kept),
    `${hosts}: configs for nginx, Caddy and Vercel.`,
    ...exampleNotes(directory.settings),
    ...waitingNotes(directory, commandLine(flags)),
  ]);
}

export function register(program: Command): void {
  withCommonFlags(program.command('build'))
    .description('Build the whole site, discovery files included.')
    .option('--out <dir>', 'where the site goes; it replaces only what a build wrote there', 'dist')
    .addOption(asOfOption())
    .action(build);
}
