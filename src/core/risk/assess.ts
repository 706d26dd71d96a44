import type { ToolClass } from '../../generated/connector-profile.ts';
import type { StoredTool, ToolList } from '../../generated/tool-list.ts';
import { memoize } from '../json/memoize.ts';
import { groupBy } from '../json/maps.ts';
import { ownValue } from '../json/value.ts';
import type { Evidence, McpConnection } from '../listing/listing.ts';
import { isSameVersion } from '../text/versions.ts';
import { compareText } from '../text/text.ts';
import { leadsOf, type ListedLead } from '../tool-list/leads-of-list.ts';
import { type Caution, cautionsFor } from './cautions.ts';
import {
  type Claim,
  curatorClaim,
  hintClaim,
  NO_CLAIM,
  NOT_IN_PROFILE,
  profileClaim,
} from './claims.ts';
import { CLASSES } from './classes.ts';
import {
  type Ability,
  abilityOf,
  type Basis,
  compareWorstFirst,
  EFFECTS,
  type Money,
  MONEY,
} from './effects.ts';
import { otherAddressOf } from './list-origin.ts';

export interface ToolRow extends Ability {
  name: string;
  /** The source that decided the effect. */
  basis: Basis;
  toolClass?: ToolClass;
  /** What every source says, the deciding one first. */
  claims: Claim[];
  /** Two sources put it in different tiers. */
  disputed: boolean;
  cautions: Caution[];
  leads: readonly ListedLead[];
  /** Absent where only a profile or a label names the tool. */
  definition?: StoredTool;
}

export interface PatternRow extends Ability {
  match: string;
  toolClass: ToolClass;
  /** How many tools of the list got their class from it. */
  matched: number;
}

/** `unstated` is a list that does not say whether it is complete, which counts as partial. */
export type Coverage = 'none' | 'partial' | 'unstated' | 'full';

export const COVERAGE_LABELS: Record<Coverage, string> = {
  none: 'No tool list',
  partial: 'Partial list',
  unstated: 'Possibly partial list',
  full: 'Full list',
};

export interface Assessment {
  /** Worst first. */
  rows: ToolRow[];
  /** In the order in which they are tried. */
  patterns: PatternRow[];
  coverage: Coverage;
  /** The list describes another version than the one that this connection gets. */
  otherVersion: boolean;
  /** The command or URL that the list was taken from, where that is not this connection's. */
  otherAddress?: string;
  /** What the entry says of the server as a whole. */
  server?: Ability;
}

function claimsAbout(
  name: string,
  definitions: readonly StoredTool[],
  { profile, labels }: Evidence,
): Claim[] {
  const label = ownValue(labels, name);
  // Nearly every tool of a large catalog has only its hints.
  if (!profile && !label && definitions.length === 1)
    return [hintClaim(definitions[0]?.hints) ?? NO_CLAIM];
  const classed = profile && profileClaim(profile, name);
  const labelled = [classed, label && curatorClaim(label)].filter((claim) => claim !== undefined);
  // Without a profile class or a label, a missing hint counts as unknown, which outranks a mild hint.
  const fallback = labelled.length > 0 ? undefined : profile ? NOT_IN_PROFILE : NO_CLAIM;
  const hinted = definitions.map(({ hints }) => hintClaim(hints) ?? fallback);
  return [...new Set([...labelled, ...hinted, profile && fallback])]
    .filter((claim) => claim !== undefined)
    .sort((a, b) => EFFECTS[b.effect].rank - EFFECTS[a.effect].rank);
}

function worstMoney(claims: readonly Claim[]): Money {
  let worst: Money | undefined;
  for (const { money } of claims)
    if (money && (!worst || MONEY[money].rank > MONEY[worst].rank)) worst = money;
  return worst ?? 'not-assessed';
}

function toRow(name: string, definitions: readonly StoredTool[], evidence: Evidence): ToolRow {
  const claims = claimsAbout(name, definitions, evidence);
  const { effect, basis } = claims[0] ?? NO_CLAIM;
  const toolClass = claims.find((claim) => claim.toolClass)?.toolClass;
  const leads = leadsOf(evidence.toolList, definitions);
  return {
    name,
    effect,
    money: worstMoney(claims),
    basis,
    toolClass,
    claims,
    disputed:
      basis !== 'nothing' &&
      claims.some(
        (claim) => claim.basis !== 'nothing' && EFFECTS[claim.effect].tier !== EFFECTS[effect].tier,
      ),
    cautions: cautionsFor({ name, definitions, leads }, claims, evidence),
    leads,
    definition: definitions[0],
  };
}

/** Nothing stops a server from listing one name twice, with different hints. */
export function groupByName(tools: readonly StoredTool[]): Map<string, StoredTool[]> {
  return groupBy(tools, ({ name }) => name);
}

function definitionsByName({ toolList, profile, labels }: Evidence): Map<string, StoredTool[]> {
  const byName = groupByName(toolList?.tools ?? []);
  for (const name of [...Object.keys(profile?.tools ?? {}), ...Object.keys(labels)])
    if (!byName.has(name)) byName.set(name, []);
  return byName;
}

function patternRows({ profile }: Evidence, rows: readonly ToolRow[]): PatternRow[] {
  if (!profile?.patterns) return [];
  const counts = new Map<string | undefined, number>();
  for (const { pattern } of rows.flatMap(({ claims }) => claims))
    counts.set(pattern, (counts.get(pattern) ?? 0) + 1);
  return profile.patterns.map(({ match, class: toolClass }) => {
    const { effect, money } = CLASSES[toolClass];
    const matched = counts.get(match) ?? 0;
    // A second pattern with the same text is never reached.
    counts.delete(match);
    return { match, toolClass, effect, money, matched };
  });
}

function coverageOf(toolList: ToolList | undefined): Coverage {
  if (!toolList) return 'none';
  if (toolList.complete === undefined) return 'unstated';
  return toolList.complete ? 'full' : 'partial';
}

function assess(connection: McpConnection): Assessment {
  const { evidence, version } = connection;
  const rows = Array.from(definitionsByName(evidence), ([name, definitions]) =>
    toRow(name, definitions, evidence),
  ).sort((a, b) => compareWorstFirst(a, b) || compareText(a.name, b.name));
  const listed = evidence.toolList?.version;
  return {
    rows,
    patterns: patternRows(evidence, rows),
    coverage: coverageOf(evidence.toolList),
    otherVersion: listed !== undefined && version !== undefined && !isSameVersion(listed, version),
    otherAddress: otherAddressOf(connection),
    server: evidence.money && abilityOf(evidence.money.ability),
  };
}

/** There may be tools that no list shows: it is missing, partial, or of another version or server. */
export function mayHaveMore({ coverage, otherVersion, otherAddress }: Assessment): boolean {
  return coverage !== 'full' || otherVersion || otherAddress !== undefined;
}

/** Patterns that may match tools which have no row. */
export function openPatterns(assessment: Assessment): PatternRow[] {
  return mayHaveMore(assessment) ? assessment.patterns : [];
}

/** What each tool of a connection can do, and according to whom. Where sources differ, the worse wins. */
export const assessConnection = memoize(assess, 'assessment');
