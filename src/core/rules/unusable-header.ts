import type { Rule } from './rule.ts';

/** Cloudflare drops a longer line of _headers. */
const LONGEST_LINE = 2000;
const SET_PER_FILE = /^(?:content-(?:type|length|encoding)|transfer-encoding|etag)$/i;

function faultOf(name: string, value: string): [message: string, fix: string] | undefined {
  // To Caddy, a leading hyphen means "remove this header".
  if (!/^[a-z]/i.test(name))
    return ['The name of a header starts with a letter.', 'Correct the name.'];
  if (SET_PER_FILE.test(name))
    return [`${name} differs from file to file, so the server sets it.`, 'Remove this header.'];
  if (/[$\\]/.test(value)) {
    return [
      'A dollar sign or a backslash cannot be written safely in the configs of nginx and Caddy.',
      'In a URL, write %24 or %5C. Otherwise set this header in your own server config.',
    ];
  }
  if (`  ${name}: ${value}`.length > LONGEST_LINE)
    return [`Cloudflare allows a header ${LONGEST_LINE} characters at most.`, 'Shorten it.'];
  return undefined;
}

export const unusableHeader: Rule = {
  id: 'unusable-header',
  level: 'error',
  fixed: true,
  summary: `A header in the settings would not mean the same on every host: it has a dollar sign, a backslash or over ${LONGEST_LINE} characters, or is one that a server sets for each file.`,
  *checkCatalog({ settings, settingsPlace }) {
    for (const [name, value] of Object.entries(settings.headers)) {
      const fault = faultOf(name, value ?? '');
      if (!fault) continue;
      const [message, fix] = fault;
      yield { place: settingsPlace, at: ['headers', name], message, fix };
    }
  },
};
