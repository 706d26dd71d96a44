import { join } from 'node:path';
import { type Command, InvalidArgumentError, Option } from 'commander';
import { PUBLIC_OUTPUTS } from '../core/outputs/index.ts';
import { POLICY_OUTPUTS } from '../core/outputs/policy.ts';
import { fileProblem, hasErrors, type Problem } from '../core/problems/problem.ts';
import { joinWords } from '../core/text/text.ts';
import { waitingNotes } from '../core/status/waiting.ts';
import { exampleNotes } from '../core/status/example.ts';
import { displayPath, isInside } from '../node/files.ts';
import { DISCOVERY_AREA, filesIn, POLICY_AREA } from '../node/output-files/areas.ts';
import {
  checkGeneratedFiles,
  NOTHING_WRITTEN,
  syncGeneratedFiles,
} from '../node/output-files/sync.ts';
import { withStrays } from '../node/output-files/strays.ts';
import { loadSite, type Site } from '../node/site/site.ts';
import { publicFolderProblems } from '../node/site/static-files.ts';
import { commandLine } from '../node/command-line.ts';
import { asOfOption, type CommonFlags, withCommonFlags } from './flags.ts';
import { summarizeOutputs, summarizeSync } from './output-summary.ts';
import { fails, report } from './report.ts';

interface GenerateFlags extends CommonFlags {
  out: string;
  only?: string[];
  check?: boolean;
  force?: boolean;
}

const OUTPUT_IDS = [...PUBLIC_OUTPUTS, ...POLICY_OUTPUTS].map(({ id }) => id);

function parseOutputIds(list: string): string[] {
  const ids = list.split(',').map((id) => id.trim());
  if (ids.every((id) => OUTPUT_IDS.includes(id))) return ids;
  throw new InvalidArgumentError(`The outputs are ${joinWords(OUTPUT_IDS, 'and')}.`);
}

function internalWarnings({ directory, paths }: Site, { out, check }: GenerateFlags): Problem[] {
  const isPublic = paths.public !== undefined && isInside(paths.public, out);
  if (check || !isPublic || !directory.listings.some(({ internal }) => internal)) return [];
  return [
    fileProblem(displayPath(out), 'internal-output', {
      level: 'warning',
      message:
        'Internal entries go into the public folder, where a public build or check refuses them.',
      fix: 'Name another folder with --out.',
    }),
  ];
}

async function generate(flags: GenerateFlags): Promise<void> {
  const discovery = PUBLIC_OUTPUTS.filter(({ id }) => flags.only?.includes(id) ?? true);
  const policies = POLICY_OUTPUTS.filter(({ id }) => flags.only?.includes(id));
  const areas = [
    ...(discovery.length > 0 ? [DISCOVERY_AREA] : []),
    ...(policies.length > 0 ? [POLICY_AREA] : []),
  ];
  const site = loadSite(flags, [...discovery, ...policies]);
  const { skipped, outputs } = site;
  const folder = displayPath(policies.length > 0 ? flags.out : join(flags.out, '.well-known'));
  const isValid = !fails(site.problems, flags);
  const run = flags.check ? checkGeneratedFiles : syncGeneratedFiles;
  const sync = isValid ? await run(flags.out, site.files, { ...flags, areas }) : NOTHING_WRITTEN;

  const strays = isValid ? publicFolderProblems(site, flags, flags.out) : [];

  let summary = [
    ...summarizeOutputs(site),
    summarizeSync(sync, folder),
    ...filesIn(POLICY_AREA, site.files).map(
      ({ path }) => `  ${displayPath(join(flags.out, path))}`,
    ),
    ...exampleNotes(site.directory.settings),
    ...waitingNotes(site.directory, commandLine(flags)),
  ];
  if (!isValid || hasErrors(sync.problems)) summary = flags.check ? [] : ['Nothing was written.'];
  else if (flags.check && hasErrors(strays)) summary = [];
  else if (flags.check)
    summary = [
      policies.length > 0
        ? `These outputs are up to date in ${folder}.`
        : `${folder} is up to date.`,
    ];
  const problems = [
    ...site.problems,
    ...withStrays(sync.problems, strays),
    ...internalWarnings(site, flags),
  ];
  report({ ...sync, problems, skipped, outputs }, flags, summary);
}

export function register(program: Command): void {
  withCommonFlags(program.command('generate'))
    .description(
      'Write the discovery files to <out>/.well-known, or with --only an allowlist to <out>/policy.',
    )
    .option('--out <dir>', 'the folder that contains .well-known', 'public')
    .option('--only <outputs>', `comma-separated: ${OUTPUT_IDS.join(', ')}`, parseOutputIds)
    .option('--check', 'write nothing, and fail if any file would change')
    .addOption(
      new Option('--force', 'overwrite generated files that were edited by hand').conflicts(
        'check',
      ),
    )
    .addOption(asOfOption())
    .action(generate);
}
