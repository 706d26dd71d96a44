import { setTimeout as sleep } from 'node:timers/promises';
import { isRecord } from '../../core/json/value.ts';
import { LIMITS } from '../../core/problems/limits.ts';
import { byteLimit, MAX_RETRY_DELAY_MS, RequestError, RETRY_DELAYS_MS } from './limits.ts';

export interface HttpResponse {
  status: number;
  headers: Headers;
  body: Uint8Array;
}

/** Why a request failed, such as ECONNREFUSED. A message that could quote a credential is not used. */
export function failureReason(error: unknown): string {
  if (!(error instanceof Error)) return 'no reason given';
  if (error instanceof RequestError) return error.message;
  if (error.name === 'TimeoutError') return 'timed out';
  const { code, message } = isRecord(error.cause) ? error.cause : {};
  if (typeof code === 'string') return code;
  return typeof message === 'string' && /^[a-z ]+$/.test(message) ? message : error.name;
}

/** The fix for a `failureReason` that is about TLS, where the address is seldom at fault. */
export function tlsFix(reason: string): string | undefined {
  if (/SELF_SIGNED|^UNABLE_TO_(?:GET_ISSUER|VERIFY_LEAF)/.test(reason))
    return 'If the certificate is from your own authority, name that authority’s PEM file in NODE_EXTRA_CA_CERTS. Otherwise the server has to send its whole chain.';
  if (/^(?:CERT|ERR_SSL|ERR_TLS)_/.test(reason))
    return 'Check that the server speaks HTTPS on this port, and has a current certificate for this host name.';
  return undefined;
}

/** Rejects if the body is larger than `maxBytes`. */
export async function readResponse(
  { status, headers, body }: Response,
  maxBytes: number = LIMITS.dataFileBytes,
): Promise<HttpResponse> {
  const count = byteLimit(maxBytes);
  const chunks: Uint8Array[] = [];
  for await (const chunk of (body ?? []) as AsyncIterable<Uint8Array>) {
    const error = count(chunk);
    if (error) throw error;
    chunks.push(chunk);
  }
  return { status, headers, body: Buffer.concat(chunks) };
}

const DROPPED = /^(?:ECONNRESET|EPIPE|UND_ERR_SOCKET)$/;

/** Tries again after a dropped connection, a 429 or a 5xx, and waits as long as Retry-After says. */
export async function withRetries<
  T extends { status?: number; headers?: Headers; error?: unknown },
>(send: () => Promise<T>): Promise<T> {
  for (const delay of RETRY_DELAYS_MS) {
    const response = await send();
    const { status = 0, headers, error } = response;
    if (status !== 429 && status < 500 && !(typeof error === 'string' && DROPPED.test(error)))
      return response;
    const requested = Number(headers?.get('Retry-After')) * 1000 || 0;
    await sleep(Math.min(Math.max(delay, requested), MAX_RETRY_DELAY_MS));
  }
  return send();
}
