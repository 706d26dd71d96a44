import { type Command, InvalidArgumentError, Option } from 'commander';
import { validate as validateToolList } from '../generated/tool-list.validator.js';
import { type CommonFlags, withCommonFlags } from './flags.ts';
import { parseSeconds } from './seconds.ts';

export interface SnapshotFlags extends CommonFlags {
  option?: string;
  from?: string;
  yes?: boolean;
  timeout: number;
  tokenEnv?: string;
  descriptions: boolean;
  source?: string;
  version?: string;
  date?: string;
  caveat?: string;
  partial?: boolean;
  complete?: boolean;
}

function parseText(text: string): string {
  if (text.trim() !== '') return text;
  throw new InvalidArgumentError('Give some text, or leave the flag out.');
}

function parseDate(date: string): string {
  if (validateToolList({ toolListVersion: 1, tools: [], date })) return date;
  throw new InvalidArgumentError('Write a date such as 2026-12-01.');
}

export function withSnapshotFlags(command: Command): Command {
  return withCommonFlags(command)
    .option('--option <id>', "the connection option (default: the entry's first MCP option)")
    .option('-y, --yes', 'run the command, or contact the address, without asking')
    .option('--timeout <seconds>', 'how long the server may take in all', parseSeconds, 60)
    .addOption(
      new Option(
        '--token-env <name>',
        'send the access token in this environment variable to a hosted server',
      ).conflicts('from'),
    )
    .option('--from <file>', 'read a saved tools/list result, and contact no server')
    .option('--source <text>', 'where the list came from', parseText)
    .option('--version <version>', 'the version of the server that it describes', parseText)
    .option('--date <date>', 'the day on which it was taken, as YYYY-MM-DD', parseDate)
    .option('--caveat <text>', 'what a reader should know before relying on it', parseText)
    .option('--partial', 'it lacks some of the tools')
    .addOption(new Option('--complete', 'it holds every tool').conflicts('partial'))
    .option('--no-descriptions', "do not store the tools' descriptions");
}
