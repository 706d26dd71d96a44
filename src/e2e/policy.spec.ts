import { POLICIES } from '../core/policies/index.ts';
import { expect, expectSoundPage, test } from '../testing/browser.ts';
import { governedSite } from '../testing/governed-site.ts';
import { fixtureSite } from '../testing/sites.ts';

const section = (page, name) =>
  page.locator('section', { has: page.getByRole('heading', { name, exact: true }) });
const choose = (page, name) =>
  page.getByRole('navigation', { name: 'Client' }).getByRole('link', { name }).click();
const download = async (page, name) =>
  page.request.get(await page.getByRole('link', { name }).evaluate((a) => a.href));

test('each client’s page lists what its file allows, and where it goes', async ({
  page,
  serve,
}) => {
  await page.goto(`${await serve(governedSite())}policy/`);
  for (const { name, fileName } of POLICIES) {
    await choose(page, name);
    await expect(page.locator('.policy-summary')).toContainText(`${name} may use`);
    const file = await (await download(page, `Download ${fileName}`)).text();
    expect(await page.locator('.policy-deploy pre').textContent()).toBe(file.trimEnd());
    await expect(page.locator('.policy-deploy dd').first()).toHaveText(
      new RegExp(`^/etc/.+/${fileName}$`),
    );
    await expect(section(page, 'Allowed')).toContainText('Lifted');
    await expect(section(page, 'Allowed')).not.toContainText(/Unreviewed|Expired|Blocked/);
    await expect(section(page, 'Left out')).toContainText('Unreviewed');
  }
  await expectSoundPage(page);
});

test('the page gives each rule, and the reason for each that is missing', async ({
  page,
  serve,
}) => {
  await page.goto(`${await serve(fixtureSite())}policy/`);
  const remark = (text) => page.locator('.policy-remark', { hasText: text }).getByRole('listitem');
  await expect(remark('each user fills in')).toHaveText('Acme (local)');
  const row = page.getByRole('row', { name: 'Acme (api)' });
  await expect(row.locator('code')).toHaveText(/^https:/);
  await row.getByRole('link', { name: 'Caveat' }).click();
  await expect(page.locator(':target')).toContainText('differs by account');
  await expect(remark('SSE')).toHaveCount(0);
  await choose(page, 'Codex');
  await expect(remark('SSE')).toHaveText('Older');
  await expectSoundPage(page);
});

test('the page says what is denied, and links to each set’s file', async ({ page, serve }) => {
  await page.goto(`${await serve(governedSite())}policy/`);
  await expect(section(page, 'Denied servers')).toContainText('https://old.partly.example.com/mcp');
  await expect(section(page, 'Denied tools')).toContainText('delete_note');
  await expectSoundPage(page);
  await choose(page, 'Gemini CLI');
  await expect(
    page.locator('.policy-remark', { hasText: 'allowing the earlier version' }),
  ).toContainText('Upgrading (version 1.0.0)');
  await choose(page, 'Codex');
  const response = await download(page, 'Codex allowlist for Front end');
  expect(response.headers()['content-type']).toBe('application/toml');
  expect(await response.text()).toMatch(/^(?![^]*lifted)[^]*partly/);
});

test('a server’s name stays whole beside a long command', async ({ page, serve }) => {
  await page.goto(`${await serve(governedSite())}policy/codex/`);
  const [name, address] = await page
    .locator('.policy-allowed tbody tr')
    .first()
    .locator('code')
    .all();
  await name.evaluate((code) => (code.textContent = 'filesystem'));
  await address.evaluate((code) => (code.textContent = 'npx --long-flag '.repeat(40)));
  expect(await name.evaluate((code) => code.getClientRects().length)).toBe(1);
});
