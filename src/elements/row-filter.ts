// <dir-row-filter> hides the rows of its table that lack the typed words or the chosen kind.
// A row names its kinds in `data-kinds`.

export class RowFilter extends HTMLElement {
  readonly #texts = new WeakMap<Element, string>();

  constructor() {
    super();
    this.addEventListener('input', () => {
      this.#apply();
    });
  }

  #textOf(row: Element): string {
    const text = this.#texts.get(row) ?? row.textContent.toLowerCase();
    this.#texts.set(row, text);
    return text;
  }

  #apply(): void {
    const words = this.querySelector('input')?.value.toLowerCase().split(/\s+/) ?? [];
    const kind = this.querySelector('select')?.value;
    const rows = this.querySelectorAll<HTMLElement>('tbody tr');
    let shown = 0;
    for (const row of rows) {
      const isOfKind = !kind || row.dataset.kinds?.split(' ').includes(kind);
      row.hidden = !(isOfKind && words.every((word) => this.#textOf(row).includes(word)));
      if (!row.hidden) shown++;
    }
    const status = this.querySelector('output');
    if (status) status.value = `${shown} of ${rows.length} shown`;
  }
}

customElements.define('dir-row-filter', RowFilter);
