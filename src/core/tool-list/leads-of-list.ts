// The leads of a stored list: those in its text, and those recorded before text was left out.
import type { StoredTool, ToolList } from '../../generated/tool-list.ts';
import { memoize } from '../json/memoize.ts';
import { formatPath, quote } from '../problems/problem.ts';
import { revealHidden, revealName } from '../text/invisible.ts';
import { DEFINITION_KINDS, type DefinitionKind, definitionsOf } from './definitions.ts';
import { mayHoldLead } from './leads-patterns.ts';
import { findLeads, type Lead, type LeadKind } from './leads.ts';

export interface ListedLead {
  kind: LeadKind;
  /** The place in the definition, safe to print. */
  at: string;
  /** Absent where the text was not stored. */
  quote?: string;
}

export interface Suspect {
  kind: DefinitionKind;
  name: string;
  leads: ListedLead[];
}

export const LEAD_TEXTS: Record<LeadKind, string> = {
  invisible: 'has invisible characters',
  concealment: 'may tell the model to hide something',
  credentials: 'may tell the model to read credentials or private data',
  'other-tools': 'may tell the model how to use another server’s tools',
  override: 'may tell the model to set its instructions aside',
};

const NO_LEADS: readonly ListedLead[] = [];

/** A version 1 list has only these fields. They are tested first, which spares a walk of each tool. */
function findInSummary({ name, description = '', arguments: names = [] }: StoredTool): Lead[] {
  return mayHoldLead(description) || mayHoldLead(name) || names.some(mayHoldLead)
    ? findLeads({ name, description, arguments: names })
    : [];
}

export function leadsOfItem(item: StoredTool): ListedLead[] {
  const { definition, leads: stored } = item;
  const found = definition ? findLeads(definition) : findInSummary(item);
  if (found.length === 0 && !stored) return [];
  const all = [...found, ...(stored ?? [])].map((lead): ListedLead => ({
    ...lead,
    at: revealHidden(formatPath(lead.at)),
  }));
  const seen = new Set<string>();
  return all.filter(({ kind, at }) => !seen.has(kind + at) && seen.add(kind + at));
}

const suspectsByItem = memoize((list: ToolList): Map<StoredTool, Suspect> => {
  const suspects = new Map<StoredTool, Suspect>();
  for (const kind of DEFINITION_KINDS) {
    for (const item of definitionsOf(list, kind)) {
      const leads = leadsOfItem(item);
      if (leads.length > 0) suspects.set(item, { kind, name: item.name, leads });
    }
  }
  return suspects;
}, 'suspects');

/** The instructions, tools and prompts that have a lead. A list is searched once. */
export function suspectsOf(list: ToolList | undefined): Suspect[] {
  return list ? [...suspectsByItem(list).values()] : [];
}

/** The leads of some of a list's tools or prompts. */
export function leadsOf(
  list: ToolList | undefined,
  items: readonly StoredTool[],
): readonly ListedLead[] {
  const suspects = list && suspectsByItem(list);
  return suspects?.size ? items.flatMap((item) => suspects.get(item)?.leads ?? []) : NO_LEADS;
}

/** For the page and the command line alike. It follows "Check this:". */
export function describeLead({ kind, at, quote }: ListedLead, of: DefinitionKind): string {
  const place = of === 'instructions' || at === '' ? 'the text' : `its ${at}`;
  return quote === undefined
    ? `${place} ${LEAD_TEXTS[kind]}. The words were not stored.`
    : `${place} ${LEAD_TEXTS[kind]}: “${quote}”`;
}

export function subjectText(kind: DefinitionKind, name: string): string {
  return kind === 'instructions' ? 'the instructions' : `the ${kind} ${quote(revealName(name))}`;
}
