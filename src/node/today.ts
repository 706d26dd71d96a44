/** In UTC, so that two people who run a command at one moment record the same day. */
export function today(): string {
  return new Date().toISOString().slice(0, 10);
}
