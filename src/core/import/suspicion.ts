// A client's configuration is private, so a value in it is a secret until it is evidently not one.
import { findSecrets, isSecretName, looksRandom } from '../secrets.ts';

const SECRET_WORD =
  /(?:key|token|secret|password|passwd|passphrase|passcode)$|^(?:pass|pwd?|pat|pin|otp|jwt|o?auth|authorization|authentication|bearer|creds?|credentials?|keys|secrets|cookies?|session|dsn|connection|conn|webhook|licen[cs]e|salt|sig|signature|seed|mnemonic|login|code)$/;
const SETTING_WORD =
  /^(?:level|mode|env|environment|region|format|transport|locale|lang|language|tz|timezone|type|method|toolsets?|tools|features|scopes?|version|model|accept|encoding|host|hostname|port|timeout|dir|directory|folder|root|home|file|path|url|uri|endpoint)$/;
/** Addresses that usually have their credential inside. */
const SECRET_ADDRESS = /webhook|(?:database|db|redis|mongo|postgres|mysql)[-_]?ur[il]/i;
const UUID = /[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}/i;
const PATH = /^(?:\.{0,2}\/|~[/\\]|[A-Za-z]:[/\\]|\{[\w-]{1,100}\}[/\\])/;

function wordsOf(name: string): string[] {
  return name
    .replace(/([a-z])([A-Z])/g, '$1 $2')
    .toLowerCase()
    .split(/[^a-z]+/)
    .filter((word) => word !== '');
}

/** AUTH_MODE and KEY_FILE name settings, although they have a secret's word in them. */
function namesSetting(name: string): boolean {
  return SETTING_WORD.test(wordsOf(name).at(-1) ?? '') && !SECRET_ADDRESS.test(name);
}

export function mayNameSecret(name: string): boolean {
  if (namesSetting(name)) return false;
  return (
    isSecretName(name) ||
    SECRET_ADDRESS.test(name) ||
    wordsOf(name).some((word) => SECRET_WORD.test(word))
  );
}

export function looksLikeKey(text: string): boolean {
  return (
    findSecrets(text).length > 0 ||
    UUID.test(text) ||
    text.split(/[^\w+=~-]/).some((part) => looksRandom(part) || /^[A-Za-z0-9]{32,}$/.test(part))
  );
}

export function isSwitchValue(value: string): boolean {
  return /^(?:true|false|yes|no|on|off|none|[01])$/i.test(value);
}

/** Whether the value of a header, variable or parameter can be published as it is. */
export function isHarmless(name: string, value: string): boolean {
  if (isSwitchValue(value)) return true;
  if (mayNameSecret(name) || looksLikeKey(value)) return false;
  if (/^\d{1,5}$/.test(value) || PATH.test(value)) return true;
  return namesSetting(name) && !/[@?=]/.test(value);
}
