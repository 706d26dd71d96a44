// <dir-tabs> shows one of its panels at a time. Without JavaScript they stack, under their titles.
//
//   <dir-tabs group="client" remember>
//     <div role="tablist" aria-label="Client">
//       <button type="button" value="zed">Zed</button> …
//     </div>
//     <div data-tab="zed"><h3 class="tab-title">Zed</h3> …</div> …
//   </dir-tabs>
//
// Import this file in a <script>, and styles/tabs.css in the frontmatter. The list and the panels
// are direct children, so tabs nest, and either may change at any time. Tabs with the same `group`
// move together, and `remember` keeps the group's choice for later pages. `value` reads or sets the
// choice, and each choice fires `dir-tab`. A link to an id inside a panel opens that panel.

const STEPS = new Map<string, (index: number) => number>([
  ['ArrowLeft', (index) => index - 1],
  ['ArrowRight', (index) => index + 1],
  ['Home', () => 0],
  ['End', () => -1],
]);

let lastId = 0;
const idOf = (element: Element): string => (element.id ||= `dir-tab-${++lastId}`);

/** A browser that refuses storage throws. The tabs then work without their memory. */
function withStorage<T>(use: (storage: Storage) => T): T | undefined {
  try {
    return use(localStorage);
  } catch {
    return undefined;
  }
}

export class Tabs extends HTMLElement {
  #wanted: string | null | undefined;
  readonly #observer = new MutationObserver(() => {
    this.#update();
  });

  constructor() {
    super();
    this.addEventListener('click', ({ target }) => {
      const tab = this.#tabs.find((candidate) => candidate.contains(target as Node));
      if (tab) this.#choose(tab);
    });
    this.addEventListener('keydown', (event) => {
      const tabs = this.#tabs;
      const index = tabs.findIndex((tab) => tab === event.target);
      const step = STEPS.get(event.key);
      if (index < 0 || !step || event.altKey || event.metaKey) return;
      event.preventDefault();
      const next = tabs.at(step(index) % tabs.length);
      if (next) this.#choose(next);
    });
  }

  connectedCallback(): void {
    if (this.hasAttribute('remember'))
      this.#wanted ??= withStorage((storage) => storage.getItem(this.#storageKey));
    this.#observer.observe(this, { childList: true });
    this.#update();
  }

  get value(): string {
    const tabs = this.#tabs;
    return (tabs.find((tab) => tab.value === this.#wanted) ?? tabs[0])?.value ?? '';
  }

  set value(value: string) {
    const group = this.getAttribute('group');
    for (const tabs of [this, ...document.querySelectorAll('dir-tabs[group]')]) {
      if (!(tabs instanceof Tabs) || tabs.getAttribute('group') !== group) continue;
      tabs.#wanted = value;
      tabs.#update();
    }
    this.dispatchEvent(new Event('dir-tab', { bubbles: true }));
  }

  get #storageKey(): string {
    return `dir-tabs:${this.getAttribute('group') ?? ''}`;
  }

  get #tabs(): HTMLButtonElement[] {
    return [...this.querySelectorAll<HTMLButtonElement>(':scope > [role=tablist] > button')].filter(
      (tab) => !tab.hidden,
    );
  }

  #choose(tab: HTMLButtonElement): void {
    const { top } = tab.getBoundingClientRect();
    this.value = tab.value;
    // Tabs of the same group further up may have changed their height.
    scrollBy({ top: tab.getBoundingClientRect().top - top, behavior: 'instant' });
    tab.focus();
    if (this.hasAttribute('remember'))
      withStorage((storage) => {
        storage.setItem(this.#storageKey, tab.value);
      });
  }

  #update(): void {
    const { value } = this;
    const panels = [...this.querySelectorAll<HTMLElement>(':scope > [data-tab]')];
    for (const panel of panels) panel.hidden = panel.dataset.tab !== value;
    for (const tab of this.#tabs) {
      tab.role = 'tab';
      tab.ariaSelected = String(tab.value === value);
      tab.tabIndex = tab.value === value ? 0 : -1;
      const panel = panels.find(({ dataset }) => dataset.tab === tab.value);
      if (!panel) continue;
      tab.setAttribute('aria-controls', idOf(panel));
      panel.role = 'tabpanel';
      panel.tabIndex = 0;
      panel.setAttribute('aria-labelledby', idOf(tab));
    }
    const list = this.querySelector(':scope > [role=tablist]');
    if (list) this.#observer.observe(list, { childList: true });
  }
}

function revealLinkTarget(): void {
  const target = document.getElementById(location.hash.slice(1));
  if (!target?.closest('[data-tab][hidden]')) return;
  for (let inner = target; inner.parentElement; inner = inner.parentElement) {
    const { tab } = inner.dataset;
    if (tab !== undefined && inner.parentElement instanceof Tabs) inner.parentElement.value = tab;
  }
  target.scrollIntoView();
}

customElements.define('dir-tabs', Tabs);
addEventListener('hashchange', revealLinkTarget);
revealLinkTarget();
