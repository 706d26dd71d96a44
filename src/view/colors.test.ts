import { readFileSync } from 'node:fs';
import * as fc from 'fast-check';
import { expect, it } from 'vitest';
import { contrast, inkOn, readableIn, SURFACES } from './colors.ts';

it('measures contrast as WCAG does', () => {
  expect(contrast('#000', '#fff')).toBeCloseTo(21);
  expect(contrast('#767676', '#fff')).toBeCloseTo(4.54);
});

it('measures against the surfaces that the stylesheet has', () => {
  expect(readFileSync(new URL('../styles/tokens.css', import.meta.url), 'utf8')).toContain(
    `--dir-surface: light-dark(${SURFACES.light}, ${SURFACES.dark})`,
  );
});

it('leaves a readable accent alone, and makes any other readable', async () => {
  expect(readableIn('light', '#1b55c4')).toBe('#1b55c4');
  await fc.assert(
    fc.property(fc.stringMatching(/^#[0-9a-fA-F]{6}$/), (hex) => {
      for (const [theme, surface] of Object.entries(SURFACES))
        expect(contrast(readableIn(theme, hex), surface)).toBeGreaterThanOrEqual(4.5);
      expect(contrast(inkOn(hex), hex)).toBeGreaterThanOrEqual(3);
    }),
    { seed: 1 },
  );
});
