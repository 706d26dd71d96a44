import { CLASSES } from '../../core/risk/classes.ts';
import { markup } from '../../core/text/html.ts';
import { abilityHtml } from './tool-rows.ts';

/** Written once, since each entry with a profile shows them. */
export const CLASS_ROWS = markup`${Object.entries(CLASSES).map(
  ([name, toolClass]) =>
    markup`<tr><th scope="row"><code>${name}</code></th><td>${abilityHtml(toolClass)}</td><td>${toolClass.meaning}</td></tr>`,
)}`.html;
