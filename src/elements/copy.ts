// <dir-copy> makes its button copy the text of its <pre> or <code>, as it is at the time.
//
//   <dir-copy class="code">
//     <span class="code-label">server.json</span>      (optional)
//     <button type="button">Copy</button>
//     <pre tabindex="0"><code>…</code></pre>
//   </dir-copy>
//
// Code.astro writes this and loads the script. Browser code may write the same markup, after
// importing this file and styles/code.css. Without `class="code"` there is no frame.

const FEEDBACK_MS = 2000;

export class Copy extends HTMLElement {
  readonly #status = document.createElement('span');
  #timer: number | undefined;

  constructor() {
    super();
    this.#status.role = 'status';
    this.addEventListener('click', ({ target }) => {
      if (target instanceof Element && target.closest('button')) void this.#copy();
    });
  }

  connectedCallback(): void {
    this.append(this.#status);
  }

  async #copy(): Promise<void> {
    const source = this.querySelector('pre, code');
    if (!source) return;
    try {
      await navigator.clipboard.writeText(source.textContent);
      this.#say('Copied');
    } catch {
      // A site on plain HTTP has no clipboard.
      getSelection()?.selectAllChildren(source);
      this.#say('Selected: press Ctrl+C or ⌘C');
    }
  }

  #say(message: string): void {
    this.#status.textContent = message;
    clearTimeout(this.#timer);
    this.#timer = window.setTimeout(() => (this.#status.textContent = ''), FEEDBACK_MS);
  }
}

customElements.define('dir-copy', Copy);
