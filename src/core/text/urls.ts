import ipaddr from 'ipaddr.js';
import { VARIABLE } from './template.ts';

const PRIVATE_DOMAINS =
  /(?:^|\.)(?:localhost|local|internal|home\.arpa|localtest\.me|lvh\.me|vcap\.me)$/;
/** Names such as 10-0-0-1.nip.io resolve to the address that they spell. */
const SPELLED_ADDRESS =
  /(?:^|[.-])(\d{1,3})[.-](\d{1,3})[.-](\d{1,3})[.-](\d{1,3})\.(?:nip|sslip|xip)\.io$/;

export function parseUrl(text: string): URL | undefined {
  try {
    return new URL(text);
  } catch {
    return undefined;
  }
}

/** Parses a URL with {variables}. A variable stands for a public host, or for a port. */
export function parseUrlTemplate(template: string): URL | undefined {
  const filled = template
    .replace(VARIABLE, '{}')
    .replace(/^(\w+:\/\/)\{\}(?=[:/]|$)/, '$1variable.example')
    .replace(/^(\w+:\/\/[^/:]+):\{\}/, '$1:443')
    .replaceAll('{}', 'variable');
  return /\s/.test(template) ? undefined : parseUrl(filled);
}

/** A web address as RFC 3986 wants it, without the quotes that the official registry refuses. */
export function normalizeLink(text: string | undefined): string | undefined {
  const url = text === undefined ? undefined : parseUrl(text);
  if (!url || !/^https?:$/.test(url.protocol) || /[^\w.:[\]-]/.test(url.host)) return undefined;
  const escape = (character: string): string =>
    `%${character.charCodeAt(0).toString(16).toUpperCase().padStart(2, '0')}`;
  const clean = (part: string): string =>
    part.replace(/[^\w.~!$&()*+,;=:@/?%-]|%(?![\da-f]{2})/gi, escape);
  const path = url.pathname === '/' && !text?.includes('/', 8) && !url.search ? '' : url.pathname;
  return url.origin + clean(path + url.search) + (url.hash && `#${clean(url.hash.slice(1))}`);
}

/** Whether a host, as URL#hostname gives it, cannot be reached from the public internet. */
export function isPrivateHost(hostname: string): boolean {
  const host = hostname.replace(/^\[|\]$|\.$/g, '');
  const address = SPELLED_ADDRESS.exec(host)?.slice(1).join('.') ?? host;
  if (/^[\d.]+$|:/.test(address) && ipaddr.isValid(address)) {
    return ipaddr.process(address).range() !== 'unicast';
  }
  return !host.includes('.') || PRIVATE_DOMAINS.test(host);
}

const LOOPBACK_ENDPOINT =
  /^http:\/\/(?:localhost|127(?:\.\d{1,3}){3}|\[::1\])(?::(?:\d{1,5}|\{[A-Za-z_][\w-]*\}))?(?:[/?]|$)/;

/** Whether this is one of the http:// addresses that an entry may have. Its port may be a {variable}. */
export function isLoopbackEndpoint(template: string): boolean {
  return LOOPBACK_ENDPOINT.test(template);
}

/** com.example from example.com, and back. */
export function reverseDomain(domain: string): string {
  return domain.split('.').reverse().join('.');
}

/** A request's path, decoded in full, as nginx and Caddy do: the slash in a server's name arrives as %2F. */
export function decodePath(encoded: string): string | undefined {
  try {
    const path = decodeURIComponent(encoded);
    return /[\0?#\\]|\/\.\.(?:\/|$)/.test(path) ? undefined : path;
  } catch {
    return undefined;
  }
}
