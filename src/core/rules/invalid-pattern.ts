import { mcpConnections } from '../listing/listing.ts';
import { compilePatterns } from '../risk/patterns.ts';
import { extensionPath } from './paths.ts';
import type { Rule } from './rule.ts';

export const invalidPattern: Rule = {
  id: 'invalid-pattern',
  level: 'error',
  fixed: true,
  summary:
    'A pattern of a connector profile is no JavaScript regular expression, or cannot be matched in linear time.',
  *checkListing(listing) {
    for (const connection of mcpConnections(listing)) {
      const patterns = connection.evidence.profile?.patterns;
      for (const { index, reason } of patterns ? compilePatterns(patterns).faults : []) {
        yield {
          at: extensionPath(connection, 'profile', 'patterns', index, 'match'),
          message: `The pattern ${reason}.`,
          fix: 'Write a plain one, such as "^(get|list)_", or name the tools under "tools".',
        };
      }
    }
  },
};
