import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex } from '@noble/hashes/utils.js';
import { isRecord, ownValue } from './value.ts';

// eslint-disable-next-line no-control-regex -- JSON escapes them.
const NEEDS_ESCAPE = /["\\\0-\x1F\uD800-\uDFFF]/;
const UTF8 = new TextEncoder();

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

/** Most texts fit, and allocating a buffer for each would cost as much as hashing it. */
const scratch = new Uint8Array(8192);

export function textDigest(text: string): string {
  const { read, written } = UTF8.encodeInto(text, scratch);
  const bytes = read === text.length ? scratch.subarray(0, written) : UTF8.encode(text);
  return `sha256:${bytesToHex(sha256(bytes))}`;
}

/** Reviews and approvals rest on these digests, so the recipe may never change. */
export function jsonDigest(value: unknown): string {
  return textDigest(canonicalJson(value));
}
