// The registry type alone decides the launcher. A type that is not here gets none.
import { parseLaunch } from '../../launch/index.ts';
import type { PackageRequest } from '../../launch/launch.ts';

export interface Launcher {
  command: string;
  /** The words that come before any flag. */
  subcommand: string[];
  /** Flags that clients always give. */
  implied: string[];
  /** Names a registry other than the public one. */
  registryFlag?: string;
  /** Flags that name the package, after which the operand is a program in it. */
  packageFlags: string[];
  /** What stands between the package and the server's own arguments. */
  separator?: string;
  versioned(name: string, version: string): string;
}

const atVersion = (name: string, version: string): string => `${name}@${version}`;

export const LAUNCHERS: Readonly<Record<string, Launcher>> = {
  npm: {
    command: 'npx',
    subcommand: [],
    implied: ['-y'],
    registryFlag: '--registry',
    packageFlags: ['-p', '--package'],
    versioned: atVersion,
  },
  pypi: {
    command: 'uvx',
    subcommand: [],
    implied: [],
    registryFlag: '--index-url',
    packageFlags: ['--from'],
    versioned: (name, version) => name + (/^[<>=~!]/.test(version) ? '' : '==') + version,
  },
  nuget: {
    command: 'dnx',
    subcommand: [],
    implied: ['--yes'],
    registryFlag: '--source',
    packageFlags: [],
    separator: '--',
    versioned: atVersion,
  },
  oci: {
    command: 'docker',
    subcommand: ['run'],
    implied: ['-i', '--rm'],
    packageFlags: [],
    versioned: (name, version) => name + (version.startsWith('sha256:') ? '@' : ':') + version,
  },
};

/** The package that the launcher would fetch, given these words. */
export function requestOf(launcher: Launcher, ...words: string[]): PackageRequest | undefined {
  return parseLaunch(launcher.command, [...launcher.subcommand, ...words]).request;
}

/** How many words the launcher takes for a flag, itself included, or 0 if it is no flag that we know. */
export function flagLength(launcher: Launcher, word: string): number {
  if (!word.startsWith('-') || word === '--') return 0;
  if (launcher.packageFlags.includes(word)) return 2;
  const operand = requestOf(launcher, word, 'first', 'second')?.name;
  return operand === undefined ? 0 : operand === 'second' ? 2 : 1;
}
