// Path patterns, as outputs declare them: `{name}` stays within a segment, and `*` is anything.

const WILDCARD = /(\{[^{}]*\}|\*)/;

/** Rewrites a pattern in a host's own syntax. */
export function translatePattern(
  pattern: string,
  syntax: { text(text: string): string; variable: string; anything: string },
): string {
  return pattern
    .split(WILDCARD)
    .map((part, index) => {
      if (index % 2 === 0) return syntax.text(part);
      return part === '*' ? syntax.anything : syntax.variable;
    })
    .join('');
}

/** The source of a regular expression that JavaScript, PCRE and Go all read alike. */
export function patternRegex(pattern: string): string {
  const text = (literal: string): string => literal.replace(/[.+?^$()[\]|\\]/g, '\\$&');
  return `^${translatePattern(pattern, { text, variable: '[^/]+', anything: '.*' })}$`;
}
