// Written as strings: as components, the ten panels of a connection take much longer to render.
import type { Client } from '../../core/clients/client.ts';
import { CLIENTS } from '../../core/clients/index.ts';
import { splitTools } from '../../core/clients/preset.ts';
import { type Setup, setupFor } from '../../core/clients/setup.ts';
import { type Target, toTarget } from '../../core/clients/target.ts';
import type { Listing, McpConnection } from '../../core/listing/listing.ts';
import { type CodeBlock, codeBlockHtml } from '../code-block.ts';
import { escapeHtml } from '../row-html.ts';
import { pasteWarning, presetBasis, remarksHtml, sentenceHtml, stepsHtml } from './sentences.ts';

const TAB_LIST = CLIENTS.map(
  ({ id, name }) => `<button type="button" value="${id}">${name}</button>`,
).join('');

const noteHtml = (sentence: string): string => `<p class="note">${sentenceHtml(sentence)}</p>`;

function setupHtml({ name }: Client, { tools }: Target, setup: Setup): string {
  const { lead, link, snippet, command, preset, blanks } = setup;
  const block = (code: CodeBlock): string => codeBlockHtml(code, blanks.keys());
  const steps = stepsHtml(setup).map((step) => `<li>${step}</li>`);
  const warning = pasteWarning(name, setup);
  const parts = [
    lead && noteHtml(lead),
    link && `<a class="button primary" href="${escapeHtml(link)}">Install in ${name}</a>`,
    block(snippet),
    command && block({ label: 'Or in bash or zsh', lang: 'shell', code: command }),
    steps.length > 0 && `<ul>${steps.join('')}</ul>`,
    warning && `<p class="note warning">${warning}</p>`,
    preset &&
      tools &&
      `<details><summary>Read-only tools only</summary><p>${presetBasis(tools)}</p><p>${preset.effect}</p>${preset.blocks.map(block).join('')}</details>`,
  ];
  return parts.filter(Boolean).join('');
}

function panelHtml(client: Client, target: Target): string {
  const setup = setupFor(client, target);
  const body = 'refusal' in setup ? noteHtml(setup.refusal) : setupHtml(client, target, setup);
  return `<div data-tab="${client.id}"><h3 class="tab-title">${client.name}</h3>${body}</div>`;
}

export function clientTabsHtml(listing: Listing, connection: McpConnection): string {
  const target = { ...toTarget(listing, connection), tools: splitTools(connection) };
  const panels = CLIENTS.map((client) => panelHtml(client, target));
  const remarks = remarksHtml(connection).map((remark) => `<p>${remark}</p>`);
  return `<dir-tabs group="client" remember><div role="tablist" aria-label="Client">${TAB_LIST}</div>${panels.join('')}</dir-tabs>${remarks.join('')}`;
}
