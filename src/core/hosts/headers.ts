import { SERVER_CARD_TYPE } from '../documents/ai-catalog.ts';
import { CSP, CSP_HEADER } from './csp.ts';

/** Values by name, in the order in which they are sent. */
export type ResponseHeaders = Readonly<Record<string, string>>;

export const ALLOW_ORIGIN = 'Access-Control-Allow-Origin';
export const CACHE_CONTROL = 'Cache-Control';

/** What the Server Card draft asks of a card's response, apart from its type and an ETag. */
export const DISCOVERY_HEADERS: ResponseHeaders = {
  [ALLOW_ORIGIN]: '*',
  'Access-Control-Allow-Methods': 'GET',
  'Access-Control-Allow-Headers': 'Content-Type, If-None-Match',
  'Access-Control-Expose-Headers': 'ETag',
  [CACHE_CONTROL]: 'public, max-age=3600',
};

export const SERVER_CARD_HEADERS: ResponseHeaders = {
  'Content-Type': SERVER_CARD_TYPE,
  ...DISCOVERY_HEADERS,
};

/** What GitHub Copilot asks of a registry. `latest` moves, so it is not cached for long. */
export const REGISTRY_HEADERS: ResponseHeaders = {
  ...DISCOVERY_HEADERS,
  'Access-Control-Allow-Methods': 'GET, OPTIONS',
  'Access-Control-Allow-Headers': 'Authorization, Content-Type, If-None-Match',
  [CACHE_CONTROL]: 'public, max-age=300',
};

export const SECURITY_HEADERS: ResponseHeaders = {
  [CSP_HEADER]: CSP,
  'X-Content-Type-Options': 'nosniff',
  'X-Frame-Options': 'DENY',
  'Referrer-Policy': 'strict-origin-when-cross-origin',
  'Permissions-Policy': 'camera=(), geolocation=(), microphone=()',
};

/** Later layers replace earlier ones, whatever the case of a name. Null or blank removes it. */
export function mergeHeaders(
  ...layers: Readonly<Record<string, string | null>>[]
): ResponseHeaders {
  const merged = new Map<string, [string, string]>();
  for (const [name, value] of layers.flatMap((layer) => Object.entries(layer))) {
    if (value?.trim()) merged.set(name.toLowerCase(), [name, value.trim()]);
    else merged.delete(name.toLowerCase());
  }
  return Object.fromEntries(merged.values());
}
