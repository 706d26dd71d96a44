// <dir-search> joins the field, the filters and the results. The address holds its state.
import { applyChoices, type Facet } from '../../core/search/facets.ts';
import { formatQuery, parseQuery, type Query } from '../../core/search/query.ts';
import { find } from '../find.ts';
import { Filters } from './filters.ts';
import { type Finder, loadFinder } from './finder.ts';
import { Results } from './results.ts';

export class Search extends HTMLElement {
  readonly #base = this.dataset.base ?? '/';
  readonly #field = find(this, '[type=search]', HTMLInputElement);
  readonly #results = new Results(find(this, '.results', HTMLElement), this.#base);
  readonly #filters = new Filters(find(this, '.filters', HTMLDetailsElement), (facet, value) => {
    this.#toggle(facet, value);
  });
  #query = parseQuery(location.search);
  #finder: Promise<Finder | undefined> | undefined;
  #running = new AbortController();
  #settled = Promise.resolve();
  /** A run of keystrokes is one step of the history. */
  #isTyping = false;

  connectedCallback(): void {
    const onInput = (): void => {
      this.#go({ ...this.#query, text: this.#field.value }, true);
    };
    this.#field.addEventListener('input', onInput);
    this.addEventListener('focusin', ({ target }) => {
      if (target instanceof HTMLInputElement) void this.#load();
    });
    this.addEventListener('submit', (event) => {
      event.preventDefault();
      if (this.#query.text.trim() !== '')
        void this.#settled.then(() => this.#results.links[0]?.click());
    });
    for (const button of this.querySelectorAll('[name=reset]')) {
      button.addEventListener('click', () => {
        this.#go(parseQuery(''));
        this.#field.focus();
      });
    }
    addEventListener('keydown', (event) => {
      this.#onKey(event);
    });
    addEventListener('popstate', () => {
      this.#isTyping = false;
      this.#show(parseQuery(location.search));
    });
    // Someone may have begun to type before this script arrived.
    if (this.#field.value !== '' && this.#query.text === '') onInput();
    else if (location.search !== '') this.#show(this.#query);
  }

  #onKey(event: KeyboardEvent): void {
    if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return;
    const { key, target } = event;
    if (key === '/' && target !== this.#field) {
      event.preventDefault();
      this.#field.focus();
      this.#field.select();
    } else if (key === 'ArrowDown' || key === 'ArrowUp') {
      const stops = [this.#field, ...this.#results.links];
      const position = stops.findIndex((stop) => stop === target);
      if (position < 0) return;
      event.preventDefault();
      stops[position + (key === 'ArrowDown' ? 1 : -1)]?.focus();
    }
  }

  #toggle(facet: Facet, value: string): void {
    const { text, choices } = this.#query;
    const chosen = new Set(choices[facet]);
    if (!chosen.delete(value)) chosen.add(value);
    this.#go({ text, choices: { ...choices, [facet]: [...chosen] } });
  }

  #go(query: Query, isTyping = false): void {
    this.#show(query);
    const method = isTyping && this.#isTyping ? 'replaceState' : 'pushState';
    this.#isTyping = isTyping;
    history[method](null, '', location.pathname + formatQuery(query));
  }

  #show(query: Query): void {
    this.#query = query;
    if (this.#field.value !== query.text) this.#field.value = query.text;
    this.#filters.showChoices(query.choices);
    this.#running.abort();
    this.#running = new AbortController();
    const { signal } = this.#running;
    this.#results.busy = true;
    this.#settled = this.#search(query, signal).then(() => {
      if (!signal.aborted) this.#results.busy = false;
    });
  }

  /** After a failure, the next keystroke tries again. */
  #load(): Promise<Finder | undefined> {
    return (this.#finder ??= loadFinder(this.#base).catch(() => (this.#finder = undefined)));
  }

  async #search(query: Query, signal: AbortSignal): Promise<void> {
    if (formatQuery(query) === '') {
      this.#results.showList();
      this.#filters.showCounts();
      return;
    }
    const finder = await this.#load();
    if (!finder) {
      this.#results.showList('Search did not load, so this list is not filtered. Try again.');
      return;
    }
    for await (const found of finder.find(query.text.trim(), signal)) {
      if (signal.aborted) return;
      const { kept, counts } = applyChoices(found.rows, query.choices);
      // "No match" would flash up before the full text has had its say.
      if (kept.length === 0 && found.stage === 'pending') continue;
      this.#results.showFound({ ...found, rows: kept });
      this.#filters.showCounts(counts);
    }
  }
}

customElements.define('dir-search', Search);
