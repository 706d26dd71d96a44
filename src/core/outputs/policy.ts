import type { Listing } from '../listing/listing.ts';
import { POLICIES } from '../policies/index.ts';
import { judge, type Policy, policyPath } from '../policies/policy.ts';
import { convertListings, NO_MCP_OPTION, type Output, Skip } from './output.ts';

/** An entry counts as emitted when one of its options is. The policy page names each option. */
function toOutput(policy: Policy): Output {
  return {
    id: `${policy.id}-policy`,
    title: `${policy.name} allowlist`,
    description: `The servers that ${policy.name} may use, as the snippets give them.`,
    path: policyPath(policy),
    mediaType: policy.mediaType,
    destination: 'site',
    render({ listings }) {
      const verdicts = judge(policy, listings);
      const allowed = verdicts.filter(({ reason }) => reason === undefined);
      const outcomes = new Map<Listing, Skip | true>();
      for (const { listing, reason } of verdicts) {
        if (reason === undefined) outcomes.set(listing, true);
        else if (!outcomes.has(listing)) outcomes.set(listing, new Skip(reason));
      }
      const { emitted, skipped } = convertListings(
        listings,
        (listing) => outcomes.get(listing) ?? NO_MCP_OPTION,
      );
      const content = policy.write(allowed.map(({ target }) => target));
      return { files: [{ path: this.path, content }], emitted, skipped };
    },
  };
}

export const POLICY_OUTPUTS = POLICIES.map(toOutput);
