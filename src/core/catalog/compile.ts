import type { Decision } from '../../generated/approvals.ts';
import type { Entry } from '../../generated/entry.ts';
import { validate as validateEntry } from '../../generated/entry.validator.js';
import type { SettingsFile } from '../../generated/settings.ts';
import type { ToolList } from '../../generated/tool-list.ts';
import { memoize, memoizeLast } from '../json/memoize.ts';
import { type JsonDocument, type Read, type SourceFile } from '../json/read.ts';
import { conform } from '../json/schema.ts';
import { isRecord } from '../json/value.ts';
import type { SideData } from '../listing/connection.ts';
import type { ApprovalTerms, Directory, Listing } from '../listing/listing.ts';
import { toListing } from '../listing/to-listing.ts';
import type { Problem } from '../problems/problem.ts';
import { historiesOf, newestDay } from './histories.ts';
import { readEntryJson } from './read-files.ts';
import { scanForSecrets, withoutSecrets } from './secret-scan.ts';
import { parseSideFiles, SIDE_FILES, type SideFile } from './side-files.ts';
import { runRules } from '../rules/run.ts';
import { type Mount, resolveSettings, type Settings } from '../listing/settings.ts';
import type { Waiver } from '../secrets/waivers.ts';
import { compareText } from '../text/text.ts';

export interface CatalogSources {
  entries: readonly SourceFile[];
  sideFiles?: readonly SideFile[];
  /** The owner's MDX pages, which are only searched for secrets here. */
  pages?: readonly SourceFile[];
}

export interface CompileOptions {
  /** These two override the settings file. */
  site?: string;
  namespace?: string;
  includeInternal?: boolean;
  mount?: Mount;
  /** The day on which expiry is judged. The default is that of the newest decision. */
  asOf?: string;
  /** Leaves out the rules that only warn by default, which take most of the rules' time. */
  skipsAdvice?: boolean;
}

export interface Compilation {
  /** With errors among the problems it is incomplete, and nothing may be written from it. */
  directory: Directory;
  problems: Problem[];
  waivers: readonly Waiver[];
}

/** A public file may not name an internal entry, even as a successor. */
function withoutHiddenSuccessor(listing: Listing, published: ReadonlySet<string>): Listing {
  const { deprecated } = listing;
  if (deprecated?.successor === undefined || published.has(deprecated.successor)) return listing;
  return { ...listing, deprecated: { reason: deprecated.reason } };
}

export function sortProblems(problems: Problem[]): Problem[] {
  return problems.sort((a, b) => compareText(a.file, b.file) || (a.line ?? 0) - (b.line ?? 0));
}

export function settingsOf(written: SettingsFile, options: CompileOptions): Settings {
  const { site = written.site, namespace = written.namespace, mount } = options;
  return resolveSettings({ ...written, site, namespace }, mount);
}

const readEntry = memoize(readEntryJson);
const conformEntry = memoize((document: JsonDocument) =>
  conform<Entry>({ document, problems: [] }, validateEntry),
);

/** `toolLists` are in the order of the entry's options. */
const listingOf = memoizeLast(
  (
    document: JsonDocument<Entry>,
    settings: Settings,
    terms: ApprovalTerms,
    lock: SideData['lock'],
    advisories: SideData['advisories'],
    decisions: readonly Decision[] | undefined,
    ...toolLists: (ToolList | undefined)[]
  ): Listing => {
    const options = document.value.connectionOptions.map(({ id }) => id);
    return toListing(document, settings, {
      lock,
      advisories,
      terms,
      decisionsOf: () => decisions ?? [],
      toolListOf: (_entryId, optionId) => toolLists[options.indexOf(optionId)],
    });
  },
);

function orEarlier<T>(value: T, earlier: T | undefined): T {
  return earlier !== undefined && JSON.stringify(earlier) === JSON.stringify(value)
    ? earlier
    : value;
}

/**
 * Turns an owner's files into the model that outputs and pages read, and finds every problem.
 * A source object is read only once. Given an `earlier` result, an entry whose sources are the same
 * objects keeps its listing, and with it all that has been computed from that.
 */
export function compileCatalog(
  sources: CatalogSources,
  options: CompileOptions = {},
  earlier?: Directory,
): Compilation {
  const { sideFiles = [] } = sources;
  const { get, problems } = parseSideFiles(sideFiles);
  const take = <T>(read: Read<T>): JsonDocument<T> | undefined => {
    for (const problem of read.problems) problems.push(problem);
    return read.document;
  };

  const settingsFile = get('settings');
  const written = settingsFile?.value ?? {};
  const settings = orEarlier(settingsOf(written, options), earlier?.settings);
  const lock = get('lock')?.value;
  const histories = historiesOf(sideFiles, get, problems);
  const asOf = options.asOf ?? newestDay(histories.values());
  const terms = orEarlier({ ...settings.approvals, asOf }, earlier?.terms);
  const advisories = get('advisories')?.value;

  const documents = sources.entries.flatMap((source) => take(readEntry(source)) ?? []);
  const all = documents
    .flatMap((document) => take(conformEntry(document)) ?? [])
    .map((document) => {
      const { id, connectionOptions } = document.value;
      const lists = connectionOptions.map((option) => get('tools', `${id}/${option.id}`)?.value);
      const decisions = histories.get(id)?.decisions;
      return listingOf(document, settings, terms, lock, advisories, decisions, ...lists);
    })
    .sort((a, b) => compareText(a.id, b.id));
  const ids = documents.flatMap((place) =>
    isRecord(place.value) && typeof place.value.id === 'string'
      ? [{ id: place.value.id, place }]
      : [],
  );
  const settingsPlace = settingsFile ?? {
    file: sideFiles.find(({ kind }) => kind === 'settings')?.file ?? SIDE_FILES.settings.name,
    lineAt: () => null,
  };
  const catalog = {
    settings,
    settingsPlace,
    listings: all,
    ids,
    sideFiles,
    histories: [...histories.values()],
    secrets: scanForSecrets(documents, sources, get),
    waivers: written.secretWaivers ?? [],
  };
  const known = new Set(ids.map(({ id }) => id));

  const isPublished = ({ internal }: Listing): boolean => !internal || !!options.includeInternal;
  const published = new Set(all.filter(isPublished).map(({ id }) => id));
  const directory = {
    settings,
    listings: all.filter(isPublished).map((listing) => withoutHiddenSuccessor(listing, published)),
    withheld: all.filter((listing) => !isPublished(listing)),
    removed: catalog.histories
      .filter(({ id }) => !known.has(id))
      .map(({ id, decisions }) => ({ id, decisions })),
    terms,
    lockDate: Object.values(lock?.packages ?? {})
      .map((pin) => pin.changedOn)
      .sort(compareText)
      .at(-1),
  };
  const found = withoutSecrets(
    [...problems, ...runRules(documents, catalog, options.skipsAdvice)],
    catalog.secrets,
  );
  return { directory, problems: sortProblems(found), waivers: catalog.waivers };
}
