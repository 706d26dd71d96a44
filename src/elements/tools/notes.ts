import type { ImportNote } from '../../core/import/index.ts';
import { fillParts, fromTemplate } from './dom.ts';

export function showNotes(list: HTMLElement, notes: readonly ImportNote[]): void {
  const items = notes.map(({ subject, detail, path }) => {
    const item = fromTemplate('note');
    fillParts(item, { subject, detail, path });
    return item;
  });
  list.replaceChildren(...items);
}
