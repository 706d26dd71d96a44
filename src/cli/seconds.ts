import { InvalidArgumentError } from 'commander';

const ONE_DAY = 24 * 60 * 60;

export function parseSeconds(text: string): number {
  const seconds = Number(text);
  if (seconds > 0 && seconds <= ONE_DAY) return seconds;
  throw new InvalidArgumentError(`Give a number of seconds above 0, up to ${ONE_DAY}.`);
}
