import * as fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { highlight } from './highlight.ts';

const RUNS = { seed: 3, numRuns: 150 };
const text = fc.string({
  unit: fc.constantFrom(...'aQ1 -_.:/@=#$&<>{}[]()`\'"\\\né😀', 'true', 'if', '${X}'),
});

const textOf = (html) =>
  html
    .replace(/<span class="t-\w+">|<\/span>/g, '')
    .replaceAll('<', 'a tag')
    .replaceAll('&lt;', '<')
    .replaceAll('&gt;', '>')
    .replaceAll('&amp;', '&');

describe('highlight', () => {
  it('marks tokens with classes, and leaves an unknown language plain', () => {
    expect(highlight('{"a": ["<b>", 1]}', 'json')).toBe(
      '{<span class="t-key">"a"</span>: [<span class="t-string">"&lt;b&gt;"</span>, <span class="t-literal">1</span>]}',
    );
    expect(highlight("codex mcp add 'a b'", 'shell')).toBe(
      `<span class="t-key">codex</span> mcp add <span class="t-string">'a b'</span>`,
    );
    expect(highlight('a <b>', 'constructor')).toBe('a &lt;b&gt;');
  });

  it.each(['json', 'toml', 'shell'])('keeps any text as %s', (lang) => {
    const property = fc.property(text, (code) => {
      expect(textOf(highlight(code, lang))).toBe(code);
    });
    return fc.assert(property, RUNS);
  });
});
