// The floor for `generate`: read and parse its inputs and write its outputs, with no validation,
// mapping, hashing or care for faults.
// Usage: node bare-copy.mjs <integrations folder> <JSON list of [path, value]> <out folder>
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';

const [inputs = '', plan = '', out = ''] = process.argv.slice(2);

/** @type {unknown[]} */
const parsed = [];
for (const item of readdirSync(inputs, { recursive: true, withFileTypes: true })) {
  if (item.isFile())
    parsed.push(JSON.parse(readFileSync(join(item.parentPath, item.name), 'utf8')));
}

/** @type {[string, unknown][]} */
const outputs = JSON.parse(readFileSync(plan, 'utf8'));
for (const [path, value] of outputs) {
  mkdirSync(dirname(join(out, path)), { recursive: true });
  writeFileSync(join(out, path), `${JSON.stringify(value, null, 2)}\n`);
}
console.log(`Read ${parsed.length} files and wrote ${outputs.length}.`);
