// npm run bench -- [--entries N] [--runs N] [--large-runs N] [--peer FOLDER] [--only NAME,…]
// Prints the table of the manual's page on performance, a row at a time.
import { existsSync, mkdtempSync, rmSync } from 'node:fs';
import { availableParallelism, cpus, tmpdir, totalmem } from 'node:os';
import { join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { writeTree } from '../../src/node/files.ts';
import { packageRoot } from '../../src/node/package-root.ts';
import { measureAudit } from './audit.ts';
import { measureInBrowser } from './browser.ts';
import { writeCatalog } from './catalog.ts';
import { timeCommands } from './commands.ts';
import { timeEdits } from './dev.ts';
import { timeGenerate } from './generate.ts';
import { compare, type Run, timeCold, timeProcess } from './measure.ts';
import { buildStarlight, setUpStarlight } from './starlight.ts';

const { values: flags } = parseArgs({
  options: {
    entries: { type: 'string', default: '1000' },
    runs: { type: 'string', default: '3' },
    'large-runs': { type: 'string' },
    peer: { type: 'string' },
    only: { type: 'string' },
  },
});
const runs = Number(flags.runs);
const largeRuns = Number(flags['large-runs'] ?? runs);
/** For what takes under a second. */
const quickRuns = runs * 7;

const CLI = join(packageRoot(), 'lib/cli.js');
const scratch = mkdtempSync(join(tmpdir(), 'mcp-directory-bench-'));

function once<T>(make: () => T): () => T {
  let made: T | undefined;
  return () => (made ??= make());
}

const projectOf = (count: number): (() => { root: string; size: string; names: string[] }) =>
  once(() => {
    const root = join(scratch, String(count));
    return { root, size: count.toLocaleString('en'), names: writeCatalog(root, count) };
  });
const small = projectOf(Number(flags.entries));
const large = projectOf(Number(flags.entries) * 10);

const build = (root: string): Promise<Run> =>
  timeCold(root, ['dist', 'dist-hosts', 'public'], [CLI, 'build']);
let smallBuild: Run | undefined;
const timeSmallBuild = async (): Promise<Run> =>
  (smallBuild ??= (await compare(runs, { ours: () => build(small().root) })).ours);

const shown = ({ seconds, megabytes }: Run): string =>
  `${seconds.toFixed(1)} s in ${(megabytes / 1024).toFixed(1)} GB`;
const ms = (milliseconds: number): string => `${Math.round(milliseconds)} ms`;
const times = (a: Run, b: Run): string => `**${(a.seconds / b.seconds).toFixed(1)} times**`;

type Row = [measure: string, result: string, target: string];

const MEASURES: Record<string, () => Promise<Row[]>> = {
  async build() {
    const { root, size } = small();
    const folder = resolve(flags.peer ?? join(scratch, 'starlight'));
    await setUpStarlight(folder, join(root, 'integrations/catalog'));
    const { ours, peer } = await compare(runs, {
      ours: () => build(root),
      peer: () => buildStarlight(folder),
    });
    smallBuild = ours;
    const result = `${shown(ours)}. Starlight takes ${shown(peer)}: ${times(peer, ours)} as long`;
    return [[`\`build\` at ${size} entries`, result, '10 times; not under 8']];
  },
  async page() {
    const { root, size } = small();
    const usual = await timeSmallBuild();
    const pages = join(root, 'integrations/pages');
    writeTree(pages, [{ path: 'help.mdx', text: '---\ntitle: Help\n---\n\nAsk us.\n' }]);
    const { ours } = await compare(runs, { ours: () => build(root) });
    rmSync(pages, { recursive: true });
    const result = `${shown(ours)}: ${times(ours, usual)} as long`;
    return [[`\`build\` at ${size}, with a page of your own`, result, 'None']];
  },
  async dev() {
    const { root, size } = small();
    const { seconds } = await timeSmallBuild();
    const edit = await timeEdits(CLI, root, runs + 2);
    const result = `${ms(edit * 1000)}: **${Math.round((100 * edit) / seconds)}%** of a build`;
    return [[`An edit shows in \`dev\`, at ${size}`, result, 'Under 10%']];
  },
  async scale() {
    const { root, size } = large();
    const few = await timeSmallBuild();
    const { many } = await compare(largeRuns, { many: () => build(root) });
    const result = `${shown(many)}: ${times(many, few)} its time at ${small().size}`;
    return [[`\`build\` at ${size}`, result, 'At most 10 times, within 2 GB']];
  },
  async commands() {
    const { root, size } = large();
    const { check, ...others } = await timeCommands(CLI, root, largeRuns);
    return Object.entries(others).map(([name, run]) => [
      `\`${name}\` at ${size}`,
      `${shown(run)}: ${times(run, check)} the ${check.seconds.toFixed(1)} s of \`check\``,
      'At most twice',
    ]);
  },
  async generate() {
    const { root, size } = large();
    const { ours, bare } = await timeGenerate(CLI, root, largeRuns);
    const result = `${shown(ours)}: ${times(ours, bare)} a bare copy's ${bare.seconds.toFixed(1)} s`;
    return [[`\`generate\` at ${size}`, result, 'At most twice']];
  },
  async check() {
    const catalog = join(packageRoot(), 'node_modules/@openhands/extensions/integrations/catalog');
    const { ours, node } = await compare(quickRuns, {
      ours: () => timeProcess(process.execPath, [CLI, 'check', '--catalog', catalog], scratch),
      node: () => timeProcess(process.execPath, ['-e', '0'], scratch),
    });
    const result = `${ms(ours.seconds * 1000)}: ${times(ours, node)} \`node -e 0\``;
    return [["`check` on OpenHands' entries", result, 'At most 5 times']];
  },
  async audit() {
    return [
      [
        '`audit` of 50,000 files',
        await measureAudit(join(scratch, 'audit'), quickRuns),
        'Under 10 times',
      ],
    ];
  },
  async browser() {
    const { root, size, names } = large();
    if (!existsSync(join(root, 'dist'))) await build(root);
    const found = await measureInBrowser(CLI, join(root, 'dist'), names);
    const byName = `**${ms(found.nameMs)}**; the slowest took ${ms(found.slowestNameMs)}`;
    const weight = `**${found.homeKilobytes.toFixed(1)} KB** gzipped`;
    return [
      [`Keystroke to painted results at ${size}, by name`, byName, 'Under 50 ms'],
      ['The same, for full text', `**${ms(found.fullTextMs)}**`, 'Under 300 ms'],
      [`Home page at ${size}, before search is used`, weight, 'At most 60 KB'],
    ];
  },
};

try {
  const chosen = flags.only?.split(',') ?? Object.keys(MEASURES);
  const measures = chosen.map((name) => {
    const measure = MEASURES[name];
    if (!measure) throw new Error(`--only takes ${Object.keys(MEASURES).join(', ')}.`);
    return measure;
  });
  console.log(
    `${availableParallelism()} cores of ${cpus()[0]?.model ?? 'an unknown processor'}, ${Math.round(totalmem() / 2 ** 30)} GB, Node ${process.versions.node}. Medians of ${runs} runs, and of ${largeRuns} at the larger size.`,
  );
  console.log('\n| Measure | Result | Target |\n| --- | --- | --- |');
  for (const measure of measures)
    for (const row of await measure()) console.log(`| ${row.join(' | ')} |`);
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
