import { isRecord } from '../core/json/value.ts';

/** Why a fetch failed, such as ECONNREFUSED. Its message is not used: that may quote a credential. */
export function networkFault(error: unknown): string {
  if (!(error instanceof Error)) return 'no reason given';
  if (error.name === 'TimeoutError') return 'no answer in time';
  const code = isRecord(error.cause) ? error.cause.code : undefined;
  return typeof code === 'string' ? code : error.name;
}
