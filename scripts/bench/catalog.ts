// A seeded catalog of varied entries, each with a list of 20 tools.
import { createHash } from 'node:crypto';
import { formatJson } from '../../src/core/json/value.ts';
import type { ConnectionOption, Entry, Field } from '../../src/generated/entry.ts';
import type { Lock } from '../../src/generated/lock.ts';
import type { StoredTool, ToolList } from '../../src/generated/tool-list.ts';
import { writeTree } from '../../src/node/files.ts';

const TOOLS_PER_ENTRY = 20;
const words = (text: string): string[] => text.trim().split(/\s+/);
const SYLLABLES = words(
  'al bra cor del fen gra hel io jun kor lum mar nov or pex quin ros sol tur vel wen zar',
);
const NOUNS =
  words(`account alert board branch budget calendar campaign channel cluster comment contact dashboard
  dataset deployment document event folder incident invoice issue label ledger message metric note order page
  payment pipeline project query record release report schema session shipment task ticket workflow`);
const VERBS = words('get list search read create update add move delete archive run');
const CATEGORIES = words(
  'Analytics Communication Database Design Engineering Finance Observability Sales Search Security',
);

/** Xorshift: the same numbers on every machine. */
function picker(seed: number): <T>(items: readonly T[]) => T {
  let state = seed;
  return <T>(items: readonly T[]): T => {
    state ^= state << 13;
    state ^= state >>> 17;
    state ^= state << 5;
    return items[(state >>> 0) % items.length] as T;
  };
}

type Pick = ReturnType<typeof picker>;

function secretField(key: string, id: string): Field {
  return {
    key,
    label: 'API key',
    type: 'password',
    required: true,
    helperText: `Create one in [your settings](https://${id}.example.com/keys).`,
  };
}

function connectionOptions(id: string, index: number): ConnectionOption[] {
  const url = `https://${id}.example.com/mcp`;
  const variable = `${id.toUpperCase().replaceAll('-', '_')}_KEY`;
  const local = (command: string, args: string[]): ConnectionOption => ({
    id: 'local',
    provider: 'mcp',
    auth: { strategy: 'api_key' },
    transport: {
      kind: 'stdio',
      serverName: id,
      command,
      args,
      envFields: [secretField(variable, id)],
    },
  });
  const remote = (auth: ConnectionOption['auth'], headerFields?: Field[]): ConnectionOption => ({
    id: 'hosted',
    provider: 'mcp',
    auth,
    transport: { kind: 'shttp', url, headerFields },
  });
  const oauth = remote({ strategy: 'oauth2', oauth: { scopes: ['read', 'write'] } });
  const npm = local('npx', ['-y', `@example/${id}-mcp`]);
  const kinds = [
    [oauth],
    [npm],
    [remote({ strategy: 'bearer' })],
    [local('uvx', [`${id}-mcp@1.${index % 40}.0`, '--transport', 'stdio'])],
    [remote({ strategy: 'none' }, [secretField('X-Api-Key', id)])],
    [
      local('docker', [
        'run',
        '-i',
        '--rm',
        '-e',
        variable,
        `ghcr.io/example/${id}:2.${index % 9}.1`,
      ]),
    ],
    [oauth, npm],
    [remote({ strategy: 'none' })],
  ];
  return kinds[index % kinds.length] ?? [];
}

function toolList(id: string, pick: Pick): ToolList {
  const tools = new Map<string, StoredTool>();
  while (tools.size < TOOLS_PER_ENTRY) {
    const [verb, noun] = [pick(VERBS), pick(NOUNS)];
    const name = `${verb}_${noun}`;
    const hints = { readOnlyHint: VERBS.indexOf(verb) < 4, destructiveHint: verb === 'delete' };
    tools.set(name, {
      name,
      description: `Will ${verb} one ${noun} by its id, with the ${pick(NOUNS)} and ${pick(NOUNS)} that belong to it.`,
      hints: pick([hints, hints, hints, undefined]),
      arguments: ['id', pick(NOUNS)],
      digest: `sha256:${createHash('sha256')
        .update(id + name)
        .digest('hex')}`,
    });
  }
  return {
    toolListVersion: 1,
    source: 'A benchmark',
    date: '2026-12-01',
    complete: true,
    tools: [...tools.values()],
  };
}

/** Writes `root/integrations`, and returns the names of the entries. */
export function writeCatalog(root: string, count: number): string[] {
  const pick = picker(20_261_201);
  const ids = new Set<string>();
  while (ids.size < count)
    ids.add(`${pick(SYLLABLES)}${pick(SYLLABLES)}${pick(SYLLABLES)}-${pick(NOUNS)}`);

  const lock: Lock = { lockVersion: 1, packages: {} };
  const files: { path: string; text: string }[] = [];
  const names = [...ids].map((id, index) => {
    const entry: Entry = {
      id,
      name: id.replace(
        /(^|-)(.)/g,
        (_, gap: string, letter: string) => (gap && ' ') + letter.toUpperCase(),
      ),
      description: `Work with each ${pick(NOUNS)}, ${pick(NOUNS)} and ${pick(NOUNS)} of your team.`,
      categories: [pick(CATEGORIES)],
      keywords: [...new Set([pick(NOUNS), pick(NOUNS)])],
      docsUrl: `https://${id}.example.com/docs`,
      connectionOptions: connectionOptions(id, index),
    };
    for (const { transport } of entry.connectionOptions) {
      if (transport?.kind !== 'stdio' || transport.command !== 'npx') continue;
      lock.packages[`npm:@example/${id}-mcp`] = {
        version: `1.${index % 30}.2`,
        repository: `https://github.com/example/${id}`,
        changedOn: '2026-12-01',
      };
    }
    files.push({ path: `catalog/${id}.json`, text: formatJson(entry) });
    files.push({
      path: `tools/${id}/${entry.connectionOptions[0]?.id ?? ''}.json`,
      text: formatJson(toolList(id, pick)),
    });
    return entry.name;
  });
  files.push({ path: 'catalog.lock.json', text: formatJson(lock) });
  files.push({ path: 'directory.json', text: formatJson({ discoveryFiles: 'site' }) });
  writeTree(`${root}/integrations`, files);
  return names;
}
