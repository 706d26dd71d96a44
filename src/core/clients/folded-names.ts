// Clients rewrite a tool's name for the model, so a rule for one tool can match another.
import { groupBy } from '../json/maps.ts';

const MAX_NAME_LENGTH = 64;
const GEMINI_KEPT_LENGTH = 30;

/** No client folds more than this: case, and all punctuation. */
const fold = (name: string): string => name.replace(/[^A-Za-z0-9]/g, '_').toLowerCase();

/** `key` and `tool` are folded. */
const cutAtEnd = (key: string, tool: string): string =>
  `mcp__${key}__${tool}`.slice(0, MAX_NAME_LENGTH);

/** As Gemini CLI does. */
function cutInMiddle(key: string, tool: string): string {
  const name = `mcp_${key}_${tool}`;
  return name.length < MAX_NAME_LENGTH
    ? name
    : `${name.slice(0, GEMINI_KEPT_LENGTH)}...${name.slice(-GEMINI_KEPT_LENGTH)}`;
}

/** The tools that some client may not tell from another of them. `key` is the server's name. */
export function ambiguousNames(key: string, tools: Iterable<string>): Set<string> {
  const server = fold(key);
  const distinct = Array.from(new Set(tools), (name) => ({ name, folded: fold(name) }));
  const ambiguous = new Set<string>();
  for (const cut of [cutAtEnd, cutInMiddle])
    for (const group of groupBy(distinct, ({ folded }) => cut(server, folded)).values())
      if (group.length > 1) for (const { name } of group) ambiguous.add(name);
  return ambiguous;
}

/** In a client's list other characters may be a wildcard or a variable, and let in other tools. */
export function isPlainName(tool: string): boolean {
  return /^[\w./-]+$/.test(tool);
}
