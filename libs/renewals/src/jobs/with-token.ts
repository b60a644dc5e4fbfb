import { type Page, UpstreamError } from '@restat/eternal-return';
import type { Player } from '@restat/players';
import type { Work } from '@restat/work';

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
