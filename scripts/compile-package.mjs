// Writes lib/: Node does not run TypeScript below node_modules, and Node 20 does not run it at all.
import { appendFile, readdir, readFile, rm, writeFile } from 'node:fs/promises';
import { build } from 'esbuild';
import ts from 'typescript';

// The renderer has a script of its own, and a build that is running may be using it.
for (const name of await readdir('lib').catch(() => []))
  if (name !== 'renderer') await rm(`lib/${name}`, { recursive: true });

/** What every command loads. Finding and linking these one by one would be much of a short run. */
const BUNDLED = [
  '@noble/hashes',
  'ajv',
  'ajv-formats',
  'commander',
  'fastest-levenshtein',
  'ipaddr.js',
  'jsonc-parser',
  're2js',
  'smol-toml',
  'yaml',
];

/** @type {{ dependencies: Record<string, string> }} */
const { dependencies } = JSON.parse(await readFile('package.json', 'utf8'));
/** @satisfies {import('esbuild').BuildOptions} */
const COMMON = {
  bundle: true,
  format: 'esm',
  platform: 'node',
  target: 'node20',
  mainFields: ['module', 'main'],
  // Commander is CommonJS, and requires Node's own modules.
  banner: {
    js: "import { createRequire as makeRequire } from 'node:module'; const require = makeRequire(import.meta.url);",
  },
  metafile: true,
  logLevel: 'warning',
};

/**
 * The licence of each package in a bundle.
 * @param {import('esbuild').Metafile} metafile
 */
async function noticesOf({ outputs }) {
  const folders = new Set(
    Object.values(outputs)
      .flatMap(({ inputs }) => Object.keys(inputs))
      .flatMap((path) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(path) ?? []),
  );
  const notices = [...folders].sort().map(async (folder) => {
    const licence = (await readdir(folder)).find((name) => /^licen[cs]e/i.test(name));
    if (licence === undefined) throw new Error(`${folder} is bundled, but has no licence file.`);
    return `${folder.replace(/^.*node_modules\//, '')}\n\n${await readFile(`${folder}/${licence}`, 'utf8')}`;
  });
  return (await Promise.all(notices)).join('\n\n');
}

const library = await build({
  ...COMMON,
  entryPoints: {
    cli: 'src/cli/main.ts',
    index: 'src/index.ts',
    astro: 'src/integration/index.ts',
    'astro-worker': 'src/integration/astro-worker.ts',
    'writer-worker': 'src/node/site/writer-worker.ts',
  },
  outdir: 'lib',
  splitting: true,
  external: Object.keys(dependencies).filter((name) => !BUNDLED.includes(name)),
});
await writeFile('lib/THIRD-PARTY-LICENSES.txt', await noticesOf(library.metafile));

const AUDIT_FILE = 'lib/audit.mjs';
const audit = await build({
  ...COMMON,
  entryPoints: ['src/cli/audit-main.ts'],
  outfile: AUDIT_FILE,
  minify: true,
  // Its build for browsers is a module, so what is not used of it is left out.
  alias: { yaml: './node_modules/yaml/browser/index.js' },
});
// It is copied on its own, so it carries its licences.
const licences = `${await readFile('LICENSE', 'utf8')}\n${await noticesOf(audit.metafile)}`;
await appendFile(AUDIT_FILE, `/*\n${licences.replaceAll('*/', '* /')}*/\n`);

const { diagnostics } = ts
  .createProgram(['src/index.ts', 'src/integration/index.ts'], {
    allowImportingTsExtensions: true,
    declaration: true,
    emitDeclarationOnly: true,
    module: ts.ModuleKind.NodeNext,
    // The tests check the types. Installing need not wait for that.
    noCheck: true,
    outDir: 'lib/types',
    rootDir: 'src',
    strict: true,
  })
  .emit();
if (diagnostics.length > 0)
  throw new Error(ts.formatDiagnostics(diagnostics, ts.createCompilerHost({})));
