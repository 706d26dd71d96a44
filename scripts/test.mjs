// Runs the stages of `npm test`, quickest first. It stops at a failure, so that the cause ends the log.
import spawn from 'cross-spawn';
import setup from '../src/testing/setup.ts';
import { installCondaPrograms, installMissingPrograms, missingPrograms } from './test-programs.mjs';

const STAGES = ['generated', 'unit', 'lint', 'types', 'cli', 'browser'];

/** @returns {number} The exit code. */
function runStages() {
  installMissingPrograms();
  installCondaPrograms();
  const missing = missingPrograms();
  const names = missing.map(({ name }) => name);
  if (process.env.CI && names.length > 0) {
    console.error(`Not installed: ${names.join(', ')}. In CI, no test is skipped for that.`);
    return 1;
  }

  const env = { ...process.env, ASTRO_TELEMETRY_DISABLED: '1' };
  for (const stage of STAGES) {
    if (stage === 'browser' && names.includes('chromium')) continue;
    const started = performance.now();
    const { status } = spawn.sync('npm', ['run', `test:${stage}`], { stdio: 'inherit', env });
    if (status !== 0) {
      console.error(`\ntest:${stage} failed. Run it alone with: npm run test:${stage}`);
      return 1;
    }
    console.log(`test:${stage} passed in ${Math.round((performance.now() - started) / 1000)} s`);
  }
  for (const { name, tests } of missing)
    console.warn(`Skipped: ${tests}, since ${name} is not installed.`);
  return 0;
}

// One scratch folder for all stages, so that they share the sites that they build.
process.on('exit', setup());
process.exitCode = runStages();
