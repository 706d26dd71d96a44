// Shiki, with a theme whose colours stand for class names: the CSP allows no inline style.
import { createHighlighterCore } from 'shiki/core';
import { createOnigurumaEngine } from 'shiki/engine/oniguruma';

/** Each kind is a class in code.css. */
const SCOPES = {
  key: ['support.type.property-name', 'variable.other.key', 'entity.name'],
  string: ['string', 'string.quoted punctuation', 'string.quoted constant'],
  literal: ['constant.numeric', 'constant.language', 'keyword.control', 'storage'],
  comment: ['comment'],
  plain: ['string.unquoted.argument', 'meta.argument constant.numeric'],
};

export interface Token {
  text: string;
  kind: string;
}

const KINDS = Object.keys(SCOPES);
const colourOf = (kind: string): string => `#00000${KINDS.indexOf(kind)}`;

const shiki = await createHighlighterCore({
  engine: createOnigurumaEngine(import('shiki/wasm')),
  // Each grammar costs time whenever MDX is compiled: JavaScript's alone takes a third of a second.
  langs: [
    import('shiki/langs/json.mjs'),
    import('shiki/langs/shellscript.mjs'),
    import('shiki/langs/toml.mjs'),
  ],
  langAlias: { jsonc: 'json' },
  themes: [
    {
      name: 'kinds',
      fg: colourOf('plain'),
      settings: Object.entries(SCOPES).map(([kind, scope]) => ({
        scope,
        settings: { foreground: colourOf(kind) },
      })),
    },
  ],
});

const LANGUAGES = new Set(shiki.getLoadedLanguages());

/** The tokens of each line. Neighbours of one kind are one token. An unknown language is plain. */
export function tokenize(code: string, lang: string): Token[][] {
  const lines = shiki.codeToTokensBase(code, {
    lang: LANGUAGES.has(lang) ? lang : 'text',
    theme: 'kinds',
    // A limit on time would make the page depend on the machine's load.
    tokenizeTimeLimit: 0,
    tokenizeMaxLineLength: 2000,
  });
  return lines.map((line) => {
    const tokens: Token[] = [];
    for (const { content, color } of line) {
      const kind = KINDS.find((candidate) => colourOf(candidate) === color) ?? 'plain';
      const last = tokens.at(-1);
      if (last?.kind === kind) last.text += content;
      else tokens.push({ text: content, kind });
    }
    return tokens;
  });
}
