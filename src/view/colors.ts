/** --dir-surface, which is the background with the least contrast in each theme. */
export const SURFACES = { light: '#f3f3ef', dark: '#1b1e21' } as const;

/** WCAG asks for 4.5. The rest allows for the tinted background of a warning. */
const READABLE = 5;
const STEPS = 50;

function channels(hex: string): number[] {
  const digits = hex.length === 4 ? hex.replace(/\w/g, '$&$&') : hex;
  return [1, 3, 5].map((start) => Number.parseInt(digits.slice(start, start + 2), 16));
}

function luminance(hex: string): number {
  const [red = 0, green = 0, blue = 0] = channels(hex)
    .map((value) => value / 255)
    .map((value) => (value <= 0.04045 ? value / 12.92 : ((value + 0.055) / 1.055) ** 2.4));
  return 0.2126 * red + 0.7152 * green + 0.0722 * blue;
}

/** The WCAG ratio, from 1 to 21. */
export function contrast(a: string, b: string): number {
  const [first, second] = [luminance(a) + 0.05, luminance(b) + 0.05];
  return Math.max(first / second, second / first);
}

/** White where a shape or a large letter is clear in it, since most logos are drawn so. */
export function inkOn(background: string): '#fff' | '#000' {
  return contrast(background, '#fff') >= 3 ? '#fff' : '#000';
}

/** The colour, darkened or lightened just enough to be read as text in a theme. */
export function readableIn(theme: keyof typeof SURFACES, hex: string): string {
  const limit = theme === 'light' ? 0 : 255;
  for (let step = 0; ; step++) {
    const digits = channels(hex)
      .map((value) => Math.round(value + ((limit - value) * step) / STEPS))
      .map((value) => value.toString(16).padStart(2, '0'));
    const mixed = `#${digits.join('')}`;
    if (contrast(mixed, SURFACES[theme]) >= READABLE) return mixed;
  }
}
