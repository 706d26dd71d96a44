import type { Approval } from '../../generated/approvals.ts';
import { memoize } from '../json/memoize.ts';
import type { Connection } from '../listing/listing.ts';
import { type BlockInForce, blockOf } from './blocks.ts';
import { compareCovered, type Differences, hasDifferences } from './compare.ts';
import { subjectOf } from './covered.ts';
import { hasExpired } from './expiry.ts';

export const STATUSES = ['approved', 'changed', 'expired', 'blocked', 'unreviewed'] as const;
export type Status = (typeof STATUSES)[number];

export interface ApprovalState {
  /** Where several apply, blocked comes before changed, and changed before expired. */
  status: Status;
  /** The newest approval, whether or not it still holds. */
  approval?: Approval;
  block?: BlockInForce;
  /** What is no longer as that approval saw it. */
  differences: Differences;
  expired: boolean;
}

export function approvalsOf({ decisions, id }: Connection): Approval[] {
  return decisions
    .filter((decision) => decision.action === 'approve')
    .filter(({ option }) => option === id);
}

function computeState(connection: Connection): ApprovalState {
  const approval = approvalsOf(connection).at(-1);
  const block = blockOf(connection);
  const differences = approval
    ? compareCovered(approval, subjectOf(connection))
    : { settings: [], definitions: [] };
  const expired = approval !== undefined && hasExpired(approval, connection.terms.asOf);
  let status: Status = 'approved';
  if (block) status = 'blocked';
  else if (!approval) status = 'unreviewed';
  else if (hasDifferences(differences)) status = 'changed';
  else if (expired) status = 'expired';
  return { status, approval, block, differences, expired };
}

export const approvalStateOf = memoize(computeState, 'approval-state');

export function isBlocked(connection: Connection): boolean {
  return approvalStateOf(connection).status === 'blocked';
}

/** Whether allowlists, registry routes, sets, presets and install links may hold the connection. */
export function isOffered(connection: Connection): boolean {
  const { status } = approvalStateOf(connection);
  return connection.terms.required ? status === 'approved' : status !== 'blocked';
}

/** A denial outlives its approval: a server that has changed does not get its tools back. */
export function deniedToolsOf(connection: Connection): readonly string[] {
  return approvalStateOf(connection).approval?.denyTools ?? [];
}
