/** Controls, marks that reorder text, and whatever else takes up no room or looks like a space. */
const HIDDEN = /[^\P{Cc}\t\n\r]|[\p{Cf}\p{Cs}\p{Zl}\p{Zp}\p{Default_Ignorable_Code_Point}]/gu;
/** One selector after an emoji only asks for it in colour. */
const EMOJI_SELECTOR = /(?<=\p{Extended_Pictographic})\uFE0F/gu;

function codePoint(character: string): string {
  const hex = (character.codePointAt(0) ?? 0).toString(16).toUpperCase();
  return `[U+${hex.padStart(4, '0')}]`;
}

/** A model reads characters that a person cannot see, so each is shown as its code point. */
export function revealHidden(text: string): string {
  if (!/[^\n -~]/.test(text)) return text;
  return text.replace(EMOJI_SELECTOR, '').replace(HIDDEN, codePoint);
}

export function hasHidden(text: string): boolean {
  return /[^\n -~]/.test(text) && text.replace(EMOJI_SELECTOR, '').search(HIDDEN) >= 0;
}

/** In a name, white space hides too, unless it is one plain space between words. */
export function revealName(name: string): string {
  if (!/[^!-~]/.test(name)) return name;
  return name.replace(HIDDEN, codePoint).replace(/[^\S ]|^ | $| (?= )/g, codePoint);
}
