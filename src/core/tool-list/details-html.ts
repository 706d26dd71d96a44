// What a tool's row opens to: its whole description, and its arguments.
import { isRecord } from '../json/value.ts';
import { redactSecrets } from '../secrets/secrets.ts';
import { type Markup, markup } from '../text/html.ts';
import { revealHidden } from '../text/invisible.ts';
import type { StoredTool } from '../../generated/tool-list.ts';
import { code, detail } from '../text/inline-html.ts';

type Schema = Record<string, unknown>;

/** What a tool's row shows of its description while it is closed. */
export const MAX_DESCRIPTION_LENGTH = 160;
const MAX_DEPTH = 8;

export function isCut(description = ''): boolean {
  return description.length > MAX_DESCRIPTION_LENGTH;
}

const shown = (text: string): string => revealHidden(redactSecrets(text));
const listAt = (value: unknown): unknown[] => (Array.isArray(value) ? value : []);

/** The schema itself, and each that it offers as an alternative or a part. */
function variantsOf(schema: Schema): Schema[] {
  const { anyOf, oneOf, allOf } = schema;
  if (!anyOf && !oneOf && !allOf) return [schema];
  return [schema, ...[anyOf, oneOf, allOf].flatMap(listAt).filter(isRecord)];
}

function typeText(schema: Schema): string {
  const types = new Set<string>();
  for (const variant of variantsOf(schema)) {
    const values = 'const' in variant ? [variant.const] : listAt(variant.enum);
    for (const value of values) types.add(JSON.stringify(value));
    if (values.length > 0) continue;
    for (const type of Array.isArray(variant.type) ? variant.type : [variant.type])
      if (typeof type === 'string') types.add(type);
  }
  return [...types].join(' | ');
}

function argumentHtml(name: string, schema: Schema, isRequired: boolean): Markup {
  const type = typeText(schema);
  const facts = isRequired ? `${type && `${type}, `}required` : type;
  const description = typeof schema.description === 'string' && shown(schema.description);
  return markup`<li>${code(name)} <span>${shown(facts)}</span>${detail(description)}</li>`;
}

/** Nested arguments follow their parent, as `filter.name` or `items[].id`. */
function addArguments(list: Markup[], schema: Schema, path: string, depth: number): void {
  if (depth > MAX_DEPTH) {
    list.push(markup`<li>${code(path)} is nested too deeply to show.</li>`);
    return;
  }
  for (const { properties, required, items } of variantsOf(schema)) {
    for (const [key, value] of isRecord(properties) ? Object.entries(properties) : []) {
      const own = isRecord(value) ? value : {};
      const name = path ? `${path}.${key}` : key;
      list.push(argumentHtml(name, own, listAt(required).includes(key)));
      addArguments(list, own, name, depth + 1);
    }
    if (isRecord(items)) addArguments(list, items, `${path}[]`, depth + 1);
  }
}

function argumentsHtml({ definition, arguments: names }: StoredTool): Markup {
  const schema = definition?.inputSchema;
  const items = isRecord(schema) ? [] : (names ?? []).map((name) => markup`<li>${code(name)}</li>`);
  if (isRecord(schema)) addArguments(items, schema, '', 0);
  if (items.length > 0) return markup`<ul aria-label="Arguments">${items}</ul>`;
  return markup`<p>${names ? 'It takes no arguments.' : 'Its arguments are not stated.'}</p>`;
}

/** False where the row already shows all that is stored. */
export function hasDetails(tool: StoredTool | undefined): tool is StoredTool {
  return isCut(tool?.description) || (tool?.definition ?? tool?.arguments) !== undefined;
}

export function toolDetailsHtml(tool: StoredTool | undefined): Markup | undefined {
  if (!hasDetails(tool)) return undefined;
  const { description = '' } = tool;
  return markup`${isCut(description) && markup`<p>${shown(description)}</p>`}${argumentsHtml(tool)}`;
}
