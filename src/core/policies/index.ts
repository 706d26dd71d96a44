import { codexPolicy } from './codex.ts';
import { geminiPolicy } from './gemini.ts';
import { claudeCodePolicy, copilotPolicy } from './managed-settings.ts';
import type { Policy } from './policy.ts';

export const POLICIES: readonly Policy[] = [
  claudeCodePolicy,
  copilotPolicy,
  codexPolicy,
  geminiPolicy,
];
