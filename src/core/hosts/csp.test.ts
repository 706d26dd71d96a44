import { expect, test } from 'vitest';
import { CSP, metaCsp } from './csp.ts';

test('allows nothing unsafe but WebAssembly, and no other host', () => {
  expect(CSP.match(/[\w-]*unsafe[\w-]*/g)).toEqual(['wasm-unsafe-eval']);
  expect(CSP).not.toMatch(/\*|https?:/);
});

test('leaves out of the meta tag what browsers refuse there', () => {
  expect(`${metaCsp({ headers: {} })}; frame-ancestors 'none'`).toBe(CSP);
});

test("follows the owner's header, since a browser enforces the tag too", () => {
  const policy = "default-src 'self'; sandbox; report-uri /r;";
  expect(metaCsp({ headers: { 'content-security-policy': policy } })).toBe("default-src 'self'");
  expect(metaCsp({ headers: { 'Content-Security-Policy': null } })).toBeUndefined();
});
