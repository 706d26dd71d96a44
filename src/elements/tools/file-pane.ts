// <dir-file-pane> shows a file to copy or download. FilePane.astro is its markup.
import '../copy.ts';
import { find } from '../find.ts';
import { closest, fillParts, part } from './dom.ts';

/** A string with the colon that makes it a key, or a literal, in what JSON.stringify wrote. */
const TOKEN = /("(?:[^"\\]|\\.)*":?|true|false|null|-?\d[\d.e+-]*)/;

function highlighted(json: string): DocumentFragment {
  const fragment = new DocumentFragment();
  for (const [index, text] of json.split(TOKEN).entries()) {
    if (index % 2 === 0) {
      fragment.append(text);
      continue;
    }
    const token = fragment.appendChild(document.createElement('span'));
    token.className = text.endsWith(':') ? 't-key' : text.endsWith('"') ? 't-string' : 't-literal';
    token.textContent = text;
  }
  return fragment;
}

export class FilePane extends HTMLElement {
  /** Runs before a copy or download, and gives the reason to refuse it, if there is one. */
  refusal: (() => string | undefined) | undefined;
  readonly #code = find(this, 'code', HTMLElement);

  constructor() {
    super();
    this.addEventListener(
      'click',
      (event) => {
        const button = closest(event, 'button');
        if (!button) return;
        const refusal = this.refusal?.();
        fillParts(this, { refusal });
        if (refusal !== undefined) event.stopPropagation();
        else if (button === part(this, 'download')) this.#download();
      },
      { capture: true },
    );
  }

  show(json: string, path?: string): void {
    fillParts(this, { refusal: undefined, ...(path && { path }) });
    if (json !== this.#code.textContent) this.#code.replaceChildren(highlighted(json));
  }

  #download(): void {
    const link = document.createElement('a');
    link.download = part(this, 'path').textContent.trim().split('/').at(-1) ?? '';
    link.href = URL.createObjectURL(new Blob([this.#code.textContent]));
    link.click();
    URL.revokeObjectURL(link.href);
  }
}

customElements.define('dir-file-pane', FilePane);
