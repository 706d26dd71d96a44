// A config or a command that we wrote ourselves, so a few patterns colour it. The browser writes
// these too, and Shiki is too large for it.
import type { Block } from '../../core/clients/client.ts';
import { escapeText, Markup } from '../../core/text/html.ts';
import { codeFrameHtml } from '../code-frame.ts';

const STRING = String.raw`"[^"\\\n]*(?:\\.[^"\\\n]*)*"`;
const LITERAL = String.raw`(?<=[:=] )(?:true|false|null|\d+)(?=,?$)`;
/** In JSON, TOML and YAML alike. It has no groups, which would more than double its time. */
const CONFIG_TOKEN = new RegExp(
  String.raw`${STRING}|^\[[\w[].*\]$|^ *[\w-]+(?=:| =)|${LITERAL}`,
  'gm',
);

function colour(match: string, at: number, code: string): string {
  const token = match.trimStart();
  const end = at + match.length;
  const isKey = token.startsWith('[') || code[end] === ':' || code.startsWith(' =', end);
  const kind = isKey ? 'key' : token.startsWith('"') ? 'string' : 'literal';
  return `${match.slice(0, -token.length)}<span class="t-${kind}">${token}</span>`;
}

export function configHtml(code: string): string {
  return escapeText(code.trimEnd()).replace(CONFIG_TOKEN, colour);
}

/** `blanks` are pieces of the code, each of the form <NAME>, that the reader has to replace. */
export function snippetHtml({ code, lang, label }: Block, blanks: Iterable<string> = []): Markup {
  const isConfig = lang !== 'shell' && lang !== 'text';
  let html = isConfig ? configHtml(code) : escapeText(code.trimEnd());
  const toMark = new Set(Array.from(blanks, escapeText));
  if (toMark.size > 0)
    html = html.replace(/&lt;\w+&gt;/g, (text) =>
      toMark.has(text) ? `<mark>${text}</mark>` : text,
    );
  // A command is one line, however long. Wrapped, all of it is seen before it is run.
  return codeFrameHtml(new Markup(html), label, !isConfig);
}
