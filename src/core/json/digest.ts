import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex, utf8ToBytes } from '@noble/hashes/utils.js';
import { isRecord, ownValue } from './value.ts';

// eslint-disable-next-line no-control-regex -- JSON escapes them.
const NEEDS_ESCAPE = /["\\\0-\x1F\uD800-\uDFFF]/;

/** Every stored tool is hashed in every run, and a test is cheaper than JSON.stringify. */
const quoted = (text: string): string =>
  NEEDS_ESCAPE.test(text) ? JSON.stringify(text) : `"${text}"`;

/** JSON without spaces and with sorted keys, as RFC 8785 has it. */
export function canonicalJson(value: unknown): string {
  if (typeof value === 'string') return quoted(value);
  if (Array.isArray(value)) return `[${value.map(canonicalJson).join(',')}]`;
  if (!isRecord(value)) return JSON.stringify(value);
  let members = '';
  for (const key of Object.keys(value).sort()) {
    const member = value[key];
    if (member !== undefined) members += `${members && ','}${quoted(key)}:${canonicalJson(member)}`;
  }
  return `{${members}}`;
}

/** Equality of JSON values, whatever the order of their keys. */
export function isSameJson(a: unknown, b: unknown): boolean {
  if (a === b) return true;
  if (Array.isArray(a))
    return (
      Array.isArray(b) && a.length === b.length && a.every((item, at) => isSameJson(item, b[at]))
    );
  if (!isRecord(a) || !isRecord(b)) return false;
  // An undefined member is an absent one, so each side may have keys that the other lacks.
  for (const key of Object.keys(a)) if (!isSameJson(a[key], ownValue(b, key))) return false;
  return Object.keys(b).every((key) => b[key] === undefined || Object.hasOwn(a, key));
}

let sha256Hex = (text: string): string => bytesToHex(sha256(utf8ToBytes(text)));

/** Swaps in the platform's own SHA-256, which gives the same digests several times as fast. */
export function useSha256(hex: (text: string) => string): void {
  sha256Hex = hex;
}

export function textDigest(text: string): string {
  return `sha256:${sha256Hex(text)}`;
}

/** Reviews and approvals rest on these digests, so the recipe may never change. */
export function jsonDigest(value: unknown): string {
  return textDigest(canonicalJson(value));
}
