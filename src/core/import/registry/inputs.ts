// The values of server.json and Server Cards: fixed, a template, or left to the user.
import type { Variable } from '../../../generated/entry.ts';
import { nonEmpty } from '../../json/value.ts';
import {
  findSecrets,
  isPlaceholder,
  isSecretName,
  isSecretValue,
  looksRandom,
} from '../../secrets.ts';
import { variableNames } from '../../template.ts';
import type { Setting } from '../found.ts';
import { readProse } from '../identity.ts';
import type { Reader } from '../reader.ts';
import type { Variables } from '../variables.ts';

/** `{name}`, or `${name}` as publishers also write it. */
const REFERENCE = /(\$?)\{([\w.-]{1,100})\}/g;

export interface GivenInput extends Variable {
  format?: string;
  value?: string;
}

/** Leaves out the values that an input gives for a secret. */
function withoutSecrets(reader: Reader, name: string, input: GivenInput): GivenInput {
  const keep = (key: string, text: string | undefined, isHidden: boolean): string | undefined => {
    if (text === undefined) return undefined;
    if (!isHidden && findSecrets(text).length === 0 && !isSecretValue(name, text)) return text;
    if (!isPlaceholder(text)) reader.notes.withhold(text);
    reader.notes.notCarried(
      reader.pathOf(key),
      `The ${key} of ${name}`,
      'It is or may be a secret.',
    );
    return undefined;
  };
  const isSecret = input.isSecret === true;
  const { placeholder = '' } = input;
  const choices = input.choices?.flatMap((choice) => keep('choices', choice, isSecret) ?? []);
  return {
    ...input,
    default: keep('default', input.default, isSecret),
    choices: choices && nonEmpty(choices),
    placeholder: keep(
      'placeholder',
      input.placeholder,
      looksRandom(placeholder) && !isPlaceholder(placeholder),
    ),
  };
}

export function readInput(reader: Reader): GivenInput {
  const fallback = reader.text('default');
  return {
    description: readProse(reader, 'description'),
    isSecret: reader.flag('isSecret'),
    isRequired: reader.flag('isRequired'),
    placeholder: reader.words('placeholder'),
    default: fallback === '' ? undefined : fallback,
    choices: reader.texts('choices'),
    format: reader.text('format'),
    value: reader.text('value'),
  };
}

/** A key that its publisher forgot to mark would otherwise be shown as "no key needed". */
function isUnmarkedSecret(input: GivenInput, names: string[]): boolean {
  const isFreeText = (input.format ?? 'string') === 'string' && !input.choices && !input.default;
  return input.isSecret === undefined && isFreeText && names.some(isSecretName);
}

/** `holder` is the header, variable or flag that the input is, or is a part of. */
export function toVariable(
  reader: Reader,
  input: GivenInput,
  name: string,
  holder = name,
): Variable {
  const isGuessed = isUnmarkedSecret(input, [name, holder]);
  if (isGuessed) {
    reader.notes.review(
      reader.at,
      name,
      'The file does not mark it as secret. The draft does, going by its name.',
    );
  }
  const safe = withoutSecrets(reader, name, { ...input, isSecret: isGuessed || input.isSecret });
  return {
    description: safe.description,
    isSecret: safe.isSecret ? true : undefined,
    isRequired: safe.isRequired === false ? false : undefined,
    placeholder: safe.placeholder,
    default: safe.default,
    choices: safe.choices,
  };
}

export type Declarations = ReadonlyMap<string, { reader: Reader; input: GivenInput }>;

export function readDeclarations(owner: Reader): Declarations {
  const variables = owner.object('variables');
  return new Map(
    variables?.keys().flatMap((name) => {
      const reader = variables.object(name);
      return reader ? [[name, { reader, input: readInput(reader) }]] : [];
    }),
  );
}

export interface Scope {
  variables: Variables;
  /** What a template may refer to beside its own variables. */
  outer?: Declarations;
}

/** Declares the variables of a template. What `parent` says holds for those that say nothing. */
export function fillIn(
  owner: Reader,
  holder: string,
  parent: GivenInput & { value: string },
  scope: Scope,
  own: Declarations = readDeclarations(owner),
): string {
  const find = (name: string): ReturnType<Declarations['get']> =>
    own.get(name) ?? scope.outer?.get(name);
  const names = new Set(Array.from(parent.value.matchAll(REFERENCE), ([, , name = '']) => name));
  const inheritsSecrecy = parent.isSecret && ![...names].some((name) => find(name)?.input.isSecret);
  const references = new Map<string, string>();
  for (const name of names) {
    const { reader = owner, input = {} } = find(name) ?? {};
    if (!find(name) && variableNames(`{${name}}`).length === 0) continue;
    const merged = {
      ...input,
      description: input.description ?? parent.description,
      isSecret: inheritsSecrecy ? true : (input.isSecret ?? (parent.isSecret && undefined)),
      isRequired: input.isRequired ?? parent.isRequired,
    };
    const fixed = merged.isSecret ? undefined : input.value;
    const given = { ...merged, default: merged.default ?? input.value };
    references.set(
      name,
      fixed ?? scope.variables.share(name, toVariable(reader, given, name, holder)),
    );
  }
  for (const [name, { reader }] of own)
    if (!names.has(name)) reader.drop(`Variable ${name}`, 'Nothing refers to it.');
  return parent.value.replace(REFERENCE, (whole, dollar: string, name: string) => {
    const reference = references.get(name);
    return reference === undefined ? whole : (find(name) ? dollar : '') + reference;
  });
}

/** The text for a header, variable or argument: its value, or else a variable in its place. */
export function valueOf(reader: Reader, name: string, input: GivenInput, scope: Scope): string {
  const { value } = input;
  if (value === undefined) {
    const asked = { ...input, isRequired: input.isRequired ?? false };
    return scope.variables.add(name, toVariable(reader, asked, name));
  }
  if (!input.isSecret || value.search(REFERENCE) >= 0)
    return fillIn(reader, name, { ...input, value }, scope);
  const scheme = /^(?:Bearer|Basic|Token) /i.exec(value)?.[0] ?? '';
  const credential = value.slice(scheme.length);
  if (!isPlaceholder(credential)) reader.notes.withhold(credential);
  reader.notes.notCarried(
    reader.pathOf('value'),
    `The value of ${name}`,
    'It is marked as secret, so it is now a field for each user to fill in.',
  );
  return scheme + scope.variables.add(name, toVariable(reader, input, name));
}

export function readSettings(owner: Reader, key: string, scope: Scope): Setting[] {
  return owner.objects(key).map((reader) => {
    const name = reader.words('name') ?? '';
    return { at: reader.at, name, value: valueOf(reader, name, readInput(reader), scope) };
  });
}
