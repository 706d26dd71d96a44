import { escapeText } from '../core/text/html.ts';
import { type Token, tokenize } from './tokenize.ts';

function tokenHtml({ text, kind }: Token): string {
  return kind === 'plain' ? escapeText(text) : `<span class="t-${kind}">${escapeText(text)}</span>`;
}

/** The HTML that goes inside <code>. code.css has the colours. */
export function highlight(code: string, lang: string): string {
  return tokenize(code, lang)
    .map((line) => line.map(tokenHtml).join(''))
    .join('\n');
}
