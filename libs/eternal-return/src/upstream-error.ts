/**
 * - `throttled`: slow down.
 * - `forbidden`: a bad key if it persists; the reference says a throttle can look the same.
 * - `stale_token`: the player's token no longer works; the key is fine.
 * - `down`: no answer, or one that makes no sense.
 */
export type UpstreamFault = 'throttled' | 'forbidden' | 'stale_token' | 'down';

/** Its message holds neither the key nor a token. */
export class UpstreamError extends Error {
  override name = 'UpstreamError';

  constructor(
    readonly fault: UpstreamFault,
    message: string,
    readonly retryAfterMs?: number,
  ) {
    super(message);
  }
}
