import type { Choices, Counts, Facet } from '../../core/search/facets.ts';
import { find } from '../find.ts';

/** As in home.css. Below it, the filters fold away. */
const WIDE = matchMedia('(width >= 48rem)');

export class Filters {
  readonly #root: HTMLDetailsElement;
  readonly #boxes: { box: HTMLInputElement; facet: Facet; count: Element; total: string }[];

  constructor(root: HTMLDetailsElement, onToggle: (facet: Facet, value: string) => void) {
    this.#root = root;
    this.#boxes = Array.from(root.querySelectorAll('label'), (label) => {
      const box = find(label, 'input', HTMLInputElement);
      const count = find(label, 'small', HTMLElement);
      const facet = box.name as Facet;
      box.addEventListener('change', () => {
        onToggle(facet, box.value);
      });
      return { box, facet, count, total: count.textContent };
    });
    root.open ||= WIDE.matches;
    WIDE.addEventListener('change', () => (root.open = WIDE.matches));
  }

  showChoices(choices: Choices): void {
    for (const { box, facet } of this.#boxes) {
      box.checked = choices[facet].includes(box.value);
      const fold = box.closest('details');
      if (box.checked && fold && fold !== this.#root) fold.open = true;
    }
    const chosen = Object.values(choices).flat().length;
    find(this.#root, 'summary', HTMLElement).textContent =
      chosen > 0 ? `Filters (${chosen})` : 'Filters';
  }

  /** Without counts, those of the whole catalog. */
  showCounts(counts?: Counts): void {
    for (const { box, facet, count, total } of this.#boxes) {
      count.textContent = counts ? String(counts[facet].get(box.value) ?? 0) : total;
      box.parentElement?.classList.toggle('muted', count.textContent === '0');
    }
  }
}
