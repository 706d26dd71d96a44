import {
  existsSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  realpathSync,
  rmSync,
  symlinkSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { run, runCli, runJson } from '../testing/cli.ts';
import { entry, entryWith, REMOTE } from '../testing/entries.ts';
import { deadLinks } from '../testing/links.ts';
import {
  CHECKOUT,
  readTree,
  scratchFolder,
  scratchProject,
  writeFiles,
} from '../testing/places.ts';
import { fixtureSite } from '../testing/sites.ts';

/** The hash in a script's name depends on the address that it was compiled for, even where its code does not. */
function withoutHashes({ '.mcp-directory-built.json': record, ...files }) {
  const strip = (text) => text.replace(/(?<=_lang)\.[\w-]{8}(?=\.js)/g, '');
  const recorded = JSON.parse(record).paths.length;
  return { ...Object.fromEntries(Object.entries(files).map((pair) => pair.map(strip))), recorded };
}

const SECURITY = { 'public/.well-known/security.txt': 'Contact: mailto:security@example.com' };
const hidden = entryWith(
  { ...REMOTE, url: 'https://hushhush.example.com' },
  { id: 'hushhush', 'x-directory': { internal: true } },
);

test("the site has the committed discovery files, and the owner's own", async () => {
  const cwd = scratchProject([entry()], SECURITY);
  const { code, output } = await runCli(['build'], { cwd });
  expect(code).toBe(0);
  expect(output.match(/change the example/g)).toHaveLength(1);
  expect(readTree(join(cwd, 'dist/.well-known'))).toEqual(
    readTree(join(cwd, 'public/.well-known')),
  );
  expect(readTree(join(cwd, 'dist/.well-known'))).toHaveProperty(['security.txt']);
  expect((await runCli(['generate', '--check'], { cwd })).code).toBe(0);
});

test('a public build has no trace of an internal entry, even one that was generated before', async () => {
  const cwd = scratchProject([entry(), hidden], {
    'integrations/icons/hushhush.svg': '<svg xmlns="http://www.w3.org/2000/svg"/>',
  });
  await runCli(['generate', '--include-internal'], { cwd });
  const out = join(scratchFolder(), 'site');
  // With --catalog, a build does not write to public/, and so cannot clean it.
  const other = await runCli([
    'build',
    '--catalog',
    join(cwd, 'integrations/catalog'),
    '--out',
    out,
  ]);
  expect([other.code, other.stderr]).toEqual([1, expect.stringContaining('(internal-output)')]);
  expect((await runCli(['build', '--out', out], { cwd })).code).toBe(0);
  expect(
    Object.entries(readTree(out))
      .filter((file) => file.join().includes('hushhush'))
      .map(([path]) => path),
  ).toEqual([]);
});

test('a rebuild removes every file of the last one, those from a linked folder too', async () => {
  const cwd = scratchProject([entry()], { ...SECURITY, 'shared/deep/plan.txt': 'A plan.' });
  symlinkSync(join(cwd, 'shared'), join(cwd, 'public/linked'), 'junction');
  await runCli(['build'], { cwd });
  const files = readTree(join(cwd, 'dist'));
  expect(files['linked/deep/plan.txt']).toBe('A plan.');
  expect(JSON.parse(files['.mcp-directory-built.json']).paths).toHaveLength(
    Object.keys(files).length - 1,
  );
  rmSync(join(cwd, 'public/linked'));
  expect(await runJson(['build'], { cwd })).toMatchObject({ code: 0, kept: [] });
  expect(existsSync(join(cwd, 'dist/linked'))).toBe(false);
});

test('a large catalog can skip the public folder', async () => {
  const cwd = scratchProject([entry()], {
    'integrations/directory.json': { discoveryFiles: 'site' },
  });
  expect((await runCli(['build'], { cwd })).code).toBe(0);
  expect([
    existsSync(join(cwd, 'public')),
    existsSync(join(cwd, 'dist/.well-known/mcp/acme/server.json')),
  ]).toEqual([false, true]);
});

test('pages have their policy although Vitest sets the variable DEV', async () => {
  expect(process.env.DEV).toBeTruthy();
  const home = readFileSync(join(await fixtureSite(), 'index.html'), 'utf8');
  expect(home).toContain('http-equiv="Content-Security-Policy"');
});

test('the manual names every command and flag', async () => {
  const manual = readFileSync(join(await fixtureSite(), 'docs/commands/index.html'), 'utf8');
  const { stdout } = await run(process.execPath, [join(CHECKOUT, 'src/cli/main.ts'), '--help']);
  const commands = stdout.split('Commands:')[1].match(/(?<=^ {2})(?!help)\w+/gm);
  expect(commands).toContain('generate');
  for (const command of commands) {
    const help = await runCli([command, '--help']);
    expect(help.code).toBe(0);
    const missing = [command, ...help.stdout.match(/(?<=^ {2}(?:-\w, )?)--[\w-]+/gm)].filter(
      (word) => !new RegExp(`<code[^>]*>(?:[^<]* )?${word}`).test(manual),
    );
    expect(missing, command).toEqual([]);
  }
});

test.each([
  ['with the packaged renderer', {}],
  ['under a sub-path', { 'integrations/directory.json': { site: 'https://example.com/a/b' } }],
  [
    "with an owner's page",
    { 'integrations/pages/help.mdx': '---\ntitle: Help\n---\n\n```json\n{}\n```\n' },
  ],
])('astro build gives the same site as build, host files included, %s', async (_name, files) => {
  const integration = JSON.stringify(join(CHECKOUT, 'src/integration/index.ts'));
  const cwd = scratchProject([entry()], {
    'astro.config.mjs': `import directory from ${integration}; export default { integrations: [directory()] };`,
    ...SECURITY,
    ...files,
  });
  symlinkSync(join(CHECKOUT, 'node_modules'), join(cwd, 'node_modules'), 'junction');
  const astro = [join(CHECKOUT, 'node_modules/astro/bin/astro.mjs'), 'build', '--outDir', 'plain'];
  const env = { ASTRO_TELEMETRY_DISABLED: '1', VITEST: undefined };
  const { code, output } = await run(process.execPath, astro, { cwd, env });
  expect(code, output).toBe(0);
  expect(output).toContain('change the example');
  await runCli(['build'], { cwd });
  const [plain, ours] = ['plain', 'dist'].map((name) => withoutHashes(readTree(join(cwd, name))));
  expect(Object.keys({ ...plain, ...ours }).filter((path) => plain[path] !== ours[path])).toEqual(
    [],
  );
  expect(readTree(join(cwd, 'plain-hosts'))).toEqual(readTree(join(cwd, 'dist-hosts')));
  expect(existsSync(join(cwd, 'plain/_headers'))).toBe(true);
});

test('builds under another top-level folder than the package, and writes nowhere else', async () => {
  const top = (path) => realpathSync(path).split('/')[1];
  const elsewhere = [tmpdir(), '/var/tmp'].find((path) => top(path) !== top(CHECKOUT));
  const parent = mkdtempSync(join(elsewhere ?? tmpdir(), 'mcp-directory-out-'));
  onTestFinished(() => rmSync(parent, { recursive: true }));
  const [cwd, project] = [scratchFolder(), scratchProject([entry()])];
  const flags = ['--catalog', join(project, 'integrations/catalog'), '--out', join(parent, 'out')];
  expect(await runJson(['build', ...flags], { cwd })).toMatchObject({ code: 0 });
  const files = readTree(join(parent, 'out'));
  expect(files['index.html']).toMatch(/<script type="module" src="\/_astro\/Home/);
  expect(deadLinks(files)).toEqual([]);
  expect([cwd, project, parent].map((folder) => readdirSync(folder))).toEqual([
    [],
    ['integrations'],
    ['out', 'out-hosts'],
  ]);
});

const page = (frontmatter, body = '') => `---\n${frontmatter}\n---\n\n${body}\n`;

test.each([
  [{ manual: false, tools: false }, []],
  [{ tools: false }, ['docs']],
  [{ manual: false }, ['tools']],
])('the pages setting %j leaves no dead link', async (pages, kept) => {
  const links = '[a tool](../tools/import/), [the manual](../docs/), [risk](../risk/)';
  const cwd = scratchProject([entry()], {
    'integrations/directory.json': { pages, site: 'https://example.com/a' },
    'integrations/pages/help.mdx': `\uFEFF${page('title: Get <help>', links).replaceAll('\n', '\r\n')}`,
  });
  expect((await runCli(['build'], { cwd })).code).toBe(0);
  const files = readTree(join(cwd, 'dist'));
  expect(deadLinks(files, '/a/')).toEqual([]);
  const parts = ['docs', 'tools'];
  expect(parts.filter((part) => existsSync(join(cwd, 'dist', part)))).toEqual(kept);
  const lists = files['sitemap.xml'] + files['llms.txt'];
  expect(parts.filter((part) => lists.includes(`/a/${part}/`))).toEqual(kept);
  expect(files['index.html']).toContain('<a href="/a/help/">Get &lt;help&gt;</a>');
  expect(files['help/index.html']).toContain('a tool');
});

test("an owner's picture is published as it is, and one that Astro would resize is refused", async () => {
  const picture = '<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"/>';
  const resized =
    "import { Image } from 'astro:assets';\nimport dot from './dot.png';\n\n<Image src={dot} alt=\"A dot\" width={20} />";
  const cwd = scratchProject([entry()], {
    'integrations/directory.json': {
      site: 'https://example.com/a',
      pages: { manual: false, tools: false },
    },
    'integrations/pages/dot.svg': picture,
    'integrations/pages/dot.png': readFileSync(join(CHECKOUT, 'src/assets/screenshot.png')),
    'integrations/pages/help.mdx': page('title: Help', '![A dot](./dot.svg)'),
  });
  expect((await runCli(['build'], { cwd })).code).toBe(0);
  const files = readTree(join(cwd, 'dist'));
  expect(files[/<img src="\/a\/([^"]*)" alt="A dot"/.exec(files['help/index.html'])[1]]).toBe(
    picture,
  );

  writeFiles(cwd, { 'integrations/pages/help.mdx': page('title: Help', resized) });
  expect(await runJson(['build'], { cwd })).toMatchObject({
    code: 1,
    problems: [{ rule: 'page', file: join('integrations', 'pages', 'help.mdx') }],
  });
});

test("every problem with the owner's pages is reported at once", async () => {
  const pages = {
    'a b.mdx': page('title: A'),
    'notes.md': page('title: A'),
    'risk.mdx': page('title: A'),
    'untitled.mdx': 'Text',
    'yaml.mdx': page('title: a: b'),
    '_draft.mdx': '',
  };
  const cwd = scratchProject([entry()]);
  writeFiles(join(cwd, 'integrations/pages'), pages);
  const { code, problems } = await runJson(['build'], { cwd });
  expect([code, readdirSync(cwd)]).toEqual([1, ['integrations']]);
  expect(problems.map(({ file, level }) => `${level} ${basename(file)}`).sort()).toEqual([
    'error a b.mdx',
    'error risk.mdx',
    'error untitled.mdx',
    'error yaml.mdx',
    'warning notes.md',
  ]);
});

test('a component that fails in the middle of a page fails the build', async () => {
  const cwd = scratchProject([entry()], {
    'integrations/directory.json': { pages: { manual: false, tools: false } },
    'integrations/pages/_Late.astro':
      "---\nawait new Promise((done) => setTimeout(done, 50));\nthrow new Error('No data.');\n---\n",
    'integrations/pages/bad.mdx': page(
      'title: Bad',
      "import Late from './_Late.astro';\n\nText\n\n<Late />",
    ),
  });
  const { code, stdout, stderr } = await runCli(['build', '--json'], { cwd });
  expect([code, stderr, existsSync(join(cwd, 'dist'))]).toEqual([1, '', false]);
  expect(JSON.parse(stdout).problems).toMatchObject([
    { rule: 'build', message: expect.stringContaining('No data.') },
  ]);
});

test.each([
  ['a syntax error', 'Text\n\n<b>open {', 7],
  ['a missing import', "import X from './none.astro';\n\n<X />", null],
  ['an undefined name', '{nothing.here}', null],
])('a failure inside Astro, %s, is a problem that names the page', async (_name, body, line) => {
  const cwd = scratchProject([entry()], {
    'integrations/directory.json': { pages: { manual: false, tools: false } },
    'integrations/pages/bad.mdx': page('title: Bad', body),
  });
  const { code, stdout, stderr } = await runCli(['build', '--json'], { cwd });
  expect([code, stderr]).toEqual([1, '']);
  expect(JSON.parse(stdout).problems).toMatchObject([
    { rule: 'build', file: join('integrations', 'pages', 'bad.mdx'), ...(line && { line }) },
  ]);
});
