// The files that an owner keeps beside the catalog folder. Paths, reading from disk or from a git
// revision, and validation all follow this list, so a new kind is one more item.
import { shareDefinitions } from '../approvals/record.ts';
import { memoize } from '../json/memoize.ts';
import type { JsonDocument, Read, SourceFile } from '../json/read.ts';
import { LIMITS } from '../problems/limits.ts';
import type { Problem } from '../problems/problem.ts';
import {
  readAdvisories,
  readApprovals,
  readLock,
  readSettings,
  readToolList,
} from './read-files.ts';

export interface SideFileType {
  /** The name of the file or folder. */
  name: string;
  /** 0 for a single file, 1 for `name/<id>.json`, 2 for `name/<id>/<option>.json`. */
  depth: number;
  maxBytes?: number;
  read: (source: SourceFile) => Read;
}

export const SIDE_FILES = {
  settings: {
    name: 'directory.json',
    depth: 0,
    maxBytes: LIMITS.authoredFileBytes,
    read: readSettings,
  },
  lock: { name: 'catalog.lock.json', depth: 0, read: readLock },
  tools: { name: 'tools', depth: 2, read: readToolList },
  approvals: { name: 'approvals', depth: 1, read: readApprovals },
  advisories: { name: 'advisories.json', depth: 0, read: readAdvisories },
} satisfies Record<string, SideFileType>;

export type SideFileKind = keyof typeof SIDE_FILES;

export interface SideFile extends SourceFile {
  kind: SideFileKind;
  /** Its path in the kind's folder, without the extension: `acme/api`. Empty for a single file. */
  key?: string;
}

type DocumentOf<K extends SideFileKind> = ReturnType<(typeof SIDE_FILES)[K]['read']>['document'];

export interface SideDocuments {
  /** Undefined where the file is absent or has errors. */
  get: <K extends SideFileKind>(kind: K, key?: string) => DocumentOf<K>;
  problems: Problem[];
}

const readSideFile = memoize((file: SideFile): Read => SIDE_FILES[file.kind].read(file));

export function parseSideFiles(files: readonly SideFile[]): SideDocuments {
  const documents = new Map<string, JsonDocument | undefined>();
  const get: SideDocuments['get'] = (kind, key = '') => documents.get(`${kind}/${key}`) as never;
  const problems = files.flatMap((file) => {
    const { kind, key = '' } = file;
    const read = readSideFile(file);
    documents.set(`${kind}/${key}`, read.document);
    const approvals = kind === 'approvals' && get(kind, key);
    // At once, while the second copy is still cheap to collect.
    if (approvals)
      shareDefinitions(approvals.value, (option) => get('tools', `${key}/${option}`)?.value);
    return read.problems;
  });
  return { get, problems };
}
