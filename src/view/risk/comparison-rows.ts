import { mcpConnections } from '../../core/listing/listing.ts';
import { assessConnection, COVERAGE_LABELS } from '../../core/risk/assess.ts';
import { reviewStatus } from '../../core/risk/review.ts';
import { defaultModeLabel } from '../../core/risk/trading.ts';
import { countOf } from '../../core/text.ts';
import { entryHref } from '../links.ts';
import { type Comparison, lastChecked, type Tally } from './comparison.ts';
import { detail, text } from './markup.ts';

const NOT_ASSESSED = 'Not assessed';

/** On a phone a row is a list of facts: each cell has its own label, and a quiet one is left out. */
function cell(label: string, html: string, isQuiet = false): string {
  return `<td data-label="${label}"${isQuiet ? ' class="quiet"' : ''}>${html}</td>`;
}

function tallyCell({ column, tools, patterns }: Tally, { connection }: Comparison): string {
  const { key, title, needsProfile } = column;
  if (needsProfile && !connection.evidence.profile) return cell(title, NOT_ASSESSED);
  if (tools + patterns === 0) return cell(title, 'None seen', true);
  const tier = key === 'unknown' || key === 'write' ? key : 'high';
  const count = [tools, patterns && countOf(patterns, 'pattern')].filter(Boolean).join(' + ');
  return cell(title, `<span class="risk risk-${tier}">${count}</span>`);
}

export function connectionLink({ listing, connection }: Comparison): string {
  const option = mcpConnections(listing).length > 1 ? ` (${text(connection.id)})` : '';
  return `<a href="${entryHref(listing.id)}">${text(listing.name)}${option}</a>`;
}

function nameCell(comparison: Comparison): string {
  const { listing, connection } = comparison;
  const { rows, coverage, otherVersion } = assessConnection(connection);
  const facts = [
    listing.deprecated && 'Deprecated',
    countOf(rows.length, 'tool'),
    COVERAGE_LABELS[coverage] + (otherVersion ? ' of another version' : ''),
  ].filter(Boolean);
  return `<th scope="row">${connectionLink(comparison)}${detail(facts.join(' · '))}</th>`;
}

export function reviewRemark({ connection }: Comparison): string {
  const status = reviewStatus(connection);
  if (status?.state === 'stale') return detail('<b class="caution">Changed since review</b>');
  return detail(status && `Reviewed ${status.review.on}`);
}

export function comparisonRow(comparison: Comparison): string {
  const { connection, tallies = [] } = comparison;
  const { profile } = connection.evidence;
  const kinds = tallies.flatMap(({ column, tools, patterns }) =>
    tools + patterns > 0 ? [column.key] : [],
  );
  return (
    `<tr data-kinds="${kinds.join(' ')}">${nameCell(comparison)}` +
    tallies.map((tally) => tallyCell(tally, comparison)).join('') +
    cell('Default mode', profile ? `<b>${defaultModeLabel(profile)}</b>` : NOT_ASSESSED, !profile) +
    cell('Last checked', (lastChecked(connection) ?? 'Not stated') + reviewRemark(comparison)) +
    '</tr>'
  );
}
