// Recognises credentials in text. Every repetition in these patterns is bounded, or ends the
// pattern, so that time grows in step with the text.

export interface SecretMatch {
  /** What it looks like, in words that are safe to print. */
  kind: string;
  start: number;
  end: number;
}

interface Detector {
  kind: string;
  /** The last group is the secret, and ends the match. */
  pattern: RegExp;
  accepts?: (value: string, match: RegExpExecArray) => boolean;
}

const PLACEHOLDER_MARKS =
  /\.\.\.|…|[{<]\w|\$[{(]|\*{3}|x{4}|0{8}|your|example|placeholder|changeme|paste|redacted|dummy/i;
const PLACEHOLDER_WORDS =
  /^(?:(?:my|the|some|an?)[-_]?)?(?:pass(?:word|wd)?|pwd?|secret|token|(?:api[-_]?)?key|value|x+|true|false|none|null)$/i;
const VARIABLE_NAME = /^(?:\$\w+|%\w+%|\[[\w -]+\]|[A-Z]+(?:_[A-Z]+)+)$/;
const SECRET_NAME =
  /(?:token|secret|password|passwd|passphrase|pwd|(?:api|access|private|secret)[-_]?key)$/i;
const MAYBE_SECRET_NAME =
  /(?:key|auth|authorization|credentials?|sig|signature|(?:^|[-_])(?:pat|pass))$/i;

export function isPlaceholder(value: string): boolean {
  return (
    value === '' ||
    PLACEHOLDER_MARKS.test(value) ||
    PLACEHOLDER_WORDS.test(value) ||
    VARIABLE_NAME.test(value)
  );
}

/** Long, with an unbroken run of letters and digits that no word or version has. */
export function looksRandom(value: string): boolean {
  if (value.length < 16 || !/^[\w+/=.~-]+$/.test(value) || /^[./~]/.test(value)) return false;
  return value
    .split(/[^A-Za-z0-9]/)
    .some((run) => run.length >= 12 && /\d/.test(run) && /[A-Za-z]/.test(run));
}

/** Whether a header, variable, flag or parameter of this name usually holds a secret. */
export function isSecretName(name: string): boolean {
  return SECRET_NAME.test(name) || MAYBE_SECRET_NAME.test(name);
}

/** Whether `value`, given for the header, variable, flag or parameter `name`, is a real secret. */
export function isSecretValue(name: string, value: string): boolean {
  if (!isSecretName(name)) return false;
  const credential = value.replace(/^(?:Bearer|Basic|Token) /i, '');
  if (isPlaceholder(credential)) return false;
  if (credential !== value || looksRandom(credential)) return true;
  const isSwitch = /^-*(?:no|use|with|require)[-_]/i.test(name);
  const isPathOrFlag = /^(?:[./~-]|https?:)/.test(value);
  return SECRET_NAME.test(name) && !isSwitch && !isPathOrFlag && value.length >= 4;
}

const token = (kind: string, source: string): Detector => ({
  kind,
  pattern: new RegExp(`(?<![A-Za-z0-9])(${source})`, 'g'),
});

const DETECTORS: readonly Detector[] = [
  token('a GitHub token', String.raw`gh[pousr]_[A-Za-z0-9]{20,}|github_pat_\w{20,}`),
  token('a GitLab token', String.raw`glpat-[\w-]{16,}`),
  token('a Slack token', String.raw`(?:xox[abeprs]|xapp)-\d[\w-]{9,}`),
  token('a Stripe key', String.raw`[sr]k_(?:live|test)_[A-Za-z0-9]{12,}`),
  token('an AWS access key', String.raw`(?:AKIA|ASIA)[A-Z0-9]{16}`),
  token('a Google API key', String.raw`AIza[\w-]{30,}`),
  {
    ...token(
      'an API key',
      String.raw`(?:sk-|tvly-|fc-|pplx-|(?:ntn|npm|hf|sbp|phx|lin_api|sntry[su]|apify_api|secret)_)[\w-]{20,}`,
    ),
    accepts: looksRandom,
  },
  {
    kind: 'a JSON Web Token',
    pattern: /(?<![\w-])(eyJ[\w-]{8,2000}\.eyJ[\w-]{8,8000}\.[\w-]{8,})/g,
  },
  {
    kind: 'a private key',
    pattern: /-----BEGIN [A-Z ]{0,20}PRIVATE KEY-----\s{0,4}([A-Za-z0-9+/][\sA-Za-z0-9+/=]{19,})/g,
  },
  { kind: 'a password in a URL', pattern: /:\/\/[^\s:/@]{0,256}:([^\s/]{1,256})(?=@)/g },
  { kind: 'a token in a URL', pattern: /:\/\/([^\s:/@]{16,256})(?=@)/g, accepts: looksRandom },
  {
    kind: 'an authorization value',
    pattern: /\b(?:Bearer|Basic|Token) ([\w+/=.~-]{12,})/gi,
    accepts: (value) => looksRandom(value) || /^[A-Za-z0-9+/]+={1,2}$/.test(value),
  },
  {
    kind: 'a credential',
    pattern: /(?<![\w-])([\w-]{2,64})=["']?([^\s&;,"'`#)=?]+={0,2})/g,
    accepts: (value, match) => isSecretValue(match[1] ?? '', value),
  },
  {
    // Prose puts ordinary words after "token:", so only a random-looking one counts here.
    kind: 'a credential',
    pattern: /(?:key|token|secret|password)["']?(?::| is| =)? {0,2}["'`]?([\w+/=~-]{16,})/gi,
    accepts: (value, match) => /^[a-z]+["': ]/i.test(match[0]) && looksRandom(value),
  },
];

// Most text matches no detector, and one pass over it is cheaper than thirteen.
const ANY_DETECTOR = new RegExp(DETECTORS.map(({ pattern }) => pattern.source).join('|'), 'i');

export function findSecrets(text: string): SecretMatch[] {
  if (text.length < 8 || !ANY_DETECTOR.test(text)) return [];
  const found: SecretMatch[] = [];
  for (const { kind, pattern, accepts } of DETECTORS) {
    for (const match of text.matchAll(pattern)) {
      const value = match.at(-1) ?? '';
      if (isPlaceholder(value) || accepts?.(value, match) === false) continue;
      const end = match.index + match[0].length;
      found.push({ kind, start: end - value.length, end });
    }
  }
  return found.sort((a, b) => a.start - b.start);
}

export function redactSecrets(text: string): string {
  let shown = '';
  let position = 0;
  for (const { start, end } of findSecrets(text)) {
    if (start >= position) shown += `${text.slice(position, start)}***`;
    position = Math.max(position, end);
  }
  return shown + text.slice(position);
}
