// What a connector profile tells about orders and modes, read as TAS Guard reads it.
import type {
  ArgumentNames,
  ConnectorProfile,
  ProfileTool,
} from '../../generated/connector-profile.ts';

export function argumentNames(names: ArgumentNames | undefined): string[] {
  return [names ?? []].flat();
}

/** Whether a call's arguments can tell what the order is worth. */
export function hasReadableValue({ fields = {} }: ProfileTool): boolean {
  const has = (names: ArgumentNames | undefined): boolean => argumentNames(names).length > 0;
  return has(fields.notional) || (has(fields.qty) && has(fields.price));
}

export function orderTools({ tools }: ConnectorProfile): ProfileTool[] {
  return Object.values(tools).filter((tool) => tool.class === 'order');
}

export function defaultModeLabel({ mode }: ConnectorProfile): string {
  if (mode?.default === undefined) return 'Assume live';
  return mode.default === 'paper' ? 'Paper' : 'Live';
}
