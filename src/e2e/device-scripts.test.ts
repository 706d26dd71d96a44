// The manual's scripts for a device manager, which may collect nothing but their exit code.
import { chmodSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { findPowerShell, POWERSHELL_ENV } from '../../scripts/test-programs.mjs';
import { run } from '../testing/cli.ts';
import { CHECKOUT, scratchFolder } from '../testing/places.ts';

const PAGE = readFileSync(join(CHECKOUT, 'src/pages/docs/audit.mdx'), 'utf8');
const scriptFor = (system) => new RegExp(`title="${system},.*\\n([^]*?)\`\`\``).exec(PAGE)[1];

/** A folder of shell scripts that stand in for programs. */
function standIns(scripts) {
  const files = Object.entries(scripts).map(([name, text]) => [name, `#!/bin/sh\n${text}\n`]);
  const folder = scratchFolder(Object.fromEntries(files));
  for (const [name] of files) chmodSync(join(folder, name), 0o755);
  return folder;
}

describe.skipIf(process.platform === 'win32')('the script', () => {
  test.each([
    ['signed-in', 0, 0],
    ['signed-in', 1, 1],
    // These own the console at the login window and during setup.
    ['root', 0, 2],
    ['_mbsetupuser', 0, 2],
  ])('for macOS, as %s with an audit that gives %i, gives %i', async (user, audit, expected) => {
    const PATH = standIns({ stat: `echo ${user}`, sudo: `echo "$@"; exit ${audit}` });
    const { code, stdout } = await run('/bin/sh', ['-c', scriptFor('macOS')], { env: { PATH } });
    expect([code, stdout.startsWith(`-H -u ${user} `)]).toEqual([expected, expected !== 2]);
  });

  const pwsh = findPowerShell();
  if (!pwsh) console.warn('Skipped: the script for Windows, since pwsh is not installed.');

  test.skipIf(!pwsh).each([
    ['passes with the audit', { node: 'exit 0' }, 0],
    ['fails with the audit', { node: 'exit 1' }, 1],
    ['fails without Node', {}, 1],
  ])('for Windows %s', async (_case, programs, expected) => {
    // Set in the script, since pwsh may need the machine's PATH to start.
    const script = `$env:PATH = '${standIns(programs)}'\n${scriptFor('Windows')}`;
    const place = { cwd: scratchFolder({ 'audit.ps1': script }), env: POWERSHELL_ENV };
    const { code, output } = await run(pwsh, ['-NoProfile', '-File', 'audit.ps1'], place);
    expect(code, output).toBe(expected);
  });
});
