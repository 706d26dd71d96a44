import { gemini } from '../clients/gemini.ts';
import { nonEmpty } from '../json/value.ts';
import type { Policy } from './policy.ts';

/** Gemini takes an empty list to allow everything. */
const NO_SERVER = 'no-server-is-allowed';

export const geminiPolicy: Policy = {
  id: 'gemini',
  name: 'Gemini CLI',
  fileName: 'settings.json',
  mediaType: 'application/json',
  enforces:
    'Matches the server’s name only, and a user can give any server an allowed name. It prevents mistakes, and stops nobody who means to get around it.',
  client: gemini,
  obstacle: () => undefined,
  matches: 'name',
  write: (targets) => ({
    mcp: { allowed: nonEmpty(targets.map(({ key }) => key)) ?? [NO_SERVER] },
  }),
};
