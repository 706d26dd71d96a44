import { find } from '../find.ts';

export function part(root: ParentNode, name: string): HTMLElement {
  return find(root, `[data-part="${name}"]`, HTMLElement);
}

export function fromTemplate(id: string): HTMLElement {
  const { content } = find(document, `#${id}`, HTMLTemplateElement);
  return document.importNode(find(content, '*', HTMLElement), true);
}

/** Sets the text of parts by name, and hides those that have none. */
export function fillParts(root: HTMLElement, texts: Record<string, string | undefined>): void {
  for (const [name, text = ''] of Object.entries(texts)) {
    const element = part(root, name);
    // Screen readers would announce a status again, even with the same words.
    if (element.textContent !== text) element.textContent = text;
    element.hidden = text === '';
  }
}

let lastId = 0;

export function idOf(element: Element): string {
  return (element.id ||= `dir-field-${++lastId}`);
}

/** The element around an event's target that matches, if there is one. */
export function closest({ target }: Event, selector: string): HTMLElement | undefined {
  return (target instanceof Element && target.closest<HTMLElement>(selector)) || undefined;
}
