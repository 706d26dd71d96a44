// Writes lib/: Node does not run TypeScript below node_modules, and Node 20 does not run it at all.
import { rm } from 'node:fs/promises';
import { build } from 'esbuild';
import ts from 'typescript';

await rm('lib', { recursive: true, force: true });

// Bundled, since loading a hundred small modules would be most of the time that `check` takes.
await build({
  entryPoints: { cli: 'src/cli/main.ts', index: 'src/index.ts' },
  outdir: 'lib',
  bundle: true,
  splitting: true,
  packages: 'external',
  format: 'esm',
  platform: 'node',
  target: 'node20',
  logLevel: 'warning',
});

const { diagnostics } = ts
  .createProgram(['src/index.ts'], {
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
