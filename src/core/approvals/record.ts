// Makes decisions in the form in which an approvals file holds them, and reads them back.
import type { Approval, ApprovalsFile, Block, Decision } from '../../generated/approvals.ts';
import type { ToolList } from '../../generated/tool-list.ts';
import { isSameJson, jsonDigest } from '../json/digest.ts';
import type { Connection } from '../listing/listing.ts';
import type { Finding } from '../problems/problem.ts';
import { withoutSummaries, withSummaries } from '../tool-list/definitions.ts';
import { subjectOf } from './covered.ts';
import { approvalsOf } from './status.ts';

export const APPROVALS_VERSION = 1;

export type ApprovalDetails = Omit<Approval, 'action' | 'option' | 'covers' | `toolList${string}`>;

/** A renewal points to the tool list that the file already holds, so that its diff stays short. */
export function newApproval(connection: Connection, details: ApprovalDetails): Approval {
  const { covers, toolList } = subjectOf(connection);
  const kept = toolList && withoutSummaries(toolList);
  const toolListId = kept && jsonDigest({ ...kept, date: undefined });
  const isHeld = approvalsOf(connection).some((earlier) => earlier.toolListId === toolListId);
  const list = { toolListId, toolList: isHeld ? undefined : kept };
  return { action: 'approve', option: connection.id, ...details, covers, ...list };
}

export function newBlock(
  connections: readonly Connection[],
  details: Omit<Block, 'action' | 'covers'>,
): Block {
  const covers = connections.map((item) => [item.id, subjectOf(item).covers] as const);
  return { action: 'block', ...details, covers: Object.fromEntries(covers) };
}

function heldLists({ decisions }: ApprovalsFile): Map<string | undefined, ToolList> {
  return new Map(
    decisions.flatMap((decision) =>
      decision.action === 'approve' && decision.toolList && decision.toolListId
        ? [[decision.toolListId, decision.toolList]]
        : [],
    ),
  );
}

/** The decisions of a file, each approval with its tool list in place. */
export function decisionsOf(file: ApprovalsFile): Decision[] {
  const lists = heldLists(file);
  return file.decisions.map((decision) => {
    if (decision.action !== 'approve') return decision;
    const list = decision.toolList ?? lists.get(decision.toolListId);
    return list ? { ...decision, toolList: withSummaries(list) } : decision;
  });
}

/**
 * Most approvals hold the very definitions that are listed today, and one copy of them halves the
 * model of a large catalog. This replaces them in place, which leaves `file` equal to what it was.
 */
export function shareDefinitions(
  file: ApprovalsFile,
  listOf: (option: string) => ToolList | undefined,
): void {
  for (const decision of file.decisions) {
    if (decision.action !== 'approve' || !decision.toolList) continue;
    const listed = new Map(listOf(decision.option)?.tools.map((tool) => [tool.digest, tool]));
    for (const tool of decision.toolList.tools) {
      const definition = listed.get(tool.digest)?.definition;
      if (definition && isSameJson(definition, tool.definition)) tool.definition = definition;
    }
  }
}

/** What the schema cannot check. Either fault would change which decision counts. */
export function* approvalsFindings(file: ApprovalsFile): Generator<Finding> {
  const lists = heldLists(file);
  for (const [index, decision] of file.decisions.entries()) {
    const previous = file.decisions[index - 1];
    if (previous && decision.on < previous.on) {
      yield {
        at: ['decisions', index, 'on'],
        message: `This decision of ${decision.on} comes after one of ${previous.on}.`,
        fix: 'Put the decisions in order, oldest first. The last one counts.',
      };
    }
    if (decision.action === 'approve' && decision.toolListId && !lists.has(decision.toolListId)) {
      yield {
        at: ['decisions', index, 'toolListId'],
        message: 'No approval in this file holds the tool list that this one points to.',
        fix: 'Restore the earlier decisions from version control.',
      };
    }
  }
}
