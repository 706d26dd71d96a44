import { type EarlierVersion, earlierVersionsOf } from '../approvals/earlier-versions.ts';
import { isOffered } from '../approvals/status.ts';
import type { Target } from '../clients/target.ts';
import { targetsOf, toTarget } from '../clients/to-target.ts';
import { memoize } from '../json/memoize.ts';
import { type Listing, type McpConnection, mcpConnections } from '../listing/listing.ts';
import { distinctAddresses, hasUserInput } from './addresses.ts';

/** One address of a connection: today's or an earlier version's, with one set of approved values. */
export interface Form {
  listing: Listing;
  /** As it is today, also for the form of an earlier version. */
  connection: McpConnection;
  target: Target;
  earlier?: EarlierVersion;
}

function currentTargets(listing: Listing, connection: McpConnection): Target[] {
  const targets = targetsOf(listing, connection);
  if (connection.decisions.length === 0) return targets;
  // Where approvals are optional, approving a value takes nothing off the list.
  const plain = connection.terms.required ? [] : [toTarget(listing, connection)];
  return distinctAddresses([...targets, ...plain.filter((target) => !hasUserInput(target))]);
}

/** Today's forms come first, and then those of each earlier version, newest first. */
function formsOf(listing: Listing, connection: McpConnection): Form[] {
  const toForms = (targets: Target[], earlier?: EarlierVersion): Form[] =>
    targets.map((target) => ({ listing, connection, target, earlier }));
  return [
    ...toForms(currentTargets(listing, connection)),
    ...earlierVersionsOf(connection)
      .toReversed()
      .flatMap((earlier) =>
        toForms(distinctAddresses(targetsOf(listing, earlier.connection)), earlier),
      ),
  ];
}

// Rules, each client's policy and its page all ask for them.
const formsOfListing = memoize(
  (listing: Listing) =>
    mcpConnections(listing).flatMap((connection) => formsOf(listing, connection)),
  'forms',
);

export function allForms(listings: readonly Listing[]): Form[] {
  return listings.flatMap(formsOfListing);
}

/** Whether its status lets an allowlist hold it. */
export function isAccepted({ connection, earlier }: Form): boolean {
  return earlier !== undefined || isOffered(connection);
}
