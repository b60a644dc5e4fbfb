import { type EternalReturn, type Page, UpstreamError } from '@restat/eternal-return';
import type { Job } from '@restat/redis-queues';
import type { Log } from '@restat/runtime';
import type { Player } from '@restat/store';
import type { Lane, Renewals } from '../renewals.ts';

/** What a running job has at hand. Every call through `api` spends the budget. */
export interface Work extends Renewals {
  job: Job<Lane>;
  api: EternalReturn;
  log: Log;
}

/** Resolves to "stale" when the game refuses the player's token. */
export async function withToken<T>(
  player: Player,
  call: (token: string) => Promise<T>,
): Promise<T | 'stale'> {
  if (!player.state.token) return 'stale';
  try {
    return await call(player.state.token.value);
  } catch (error) {
    if (error instanceof UpstreamError && error.fault === 'stale_token') return 'stale';
    throw error;
  }
}

export function listGames(
  { api }: Work,
  player: Player,
  before?: number,
): Promise<Page | null | 'stale'> {
  return withToken(player, (token) => api.games(token, before));
}
