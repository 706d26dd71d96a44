import * as fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { nameMatcher } from './names.ts';

const named = (name, id, ...terms) => ({ id, name, terms });
const match = nameMatcher([
  named('GitHub', 'github', 'api.githubcopilot.com'),
  named('GitLab', 'gitlab'),
  named('Git', 'git', 'mcp-server-git'),
  named('Slate', 'slate'),
  named('Slack Archive', 'archive'),
  named('Slack', 'slack'),
  named('Files', 'files', '@example/server-filesystem'),
  named('Café Crème', 'cafe'),
  named('C#', 'csharp'),
  named('C++', 'cpp'),
  named('東京メトロ', 'metro'),
]);

describe('nameMatcher', () => {
  it.each([
    ['git', ['git', 'github', 'gitlab']],
    ['gitlab', ['gitlab']],
    ['git hub', ['github']],
    ['hub', ['github']],
    ['githbu', ['github']],
    ['gthubb', ['github']],
    ['slakc', ['slack', 'archive']],
    ['archvie slack', ['archive']],
    ['server-filesystem', ['files']],
    ['@example/server-filesystem', ['files']],
    ['filesys', ['files']],
    ['githubcopilot', ['github']],
    ['CREME cafe', ['cafe']],
    ['東京', ['metro']],
    ['gat', []],
    ['((', []],
  ])('%s finds %j', (query, ids) => {
    expect(match(query).map(({ id }) => id)).toEqual(ids);
  });

  it('tells names apart by their punctuation', () => {
    expect([match('c++')[0].id, match('c#')[0].id]).toEqual(['cpp', 'csharp']);
  });

  it('puts any exact name first', async () => {
    const names = fc.uniqueArray(fc.string({ unit: 'grapheme', minLength: 1 }), {
      selector: (name) => name.normalize().trim(),
    });
    await fc.assert(
      fc.property(names, (names) => {
        const matchAny = nameMatcher(names.map((name, index) => named(name, `id-${index}`)));
        for (const name of names) expect(matchAny(name)[0].name).toBe(name);
      }),
      { seed: 1 },
    );
  });
});
