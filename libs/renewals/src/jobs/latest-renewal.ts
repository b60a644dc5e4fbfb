import { isImporting, type Player } from '@restat/players';
import type { Renewed } from '@restat/work';

/** A player's latest successful renewal, if they have had one. */
export function latestRenewal({ id, nickname, state }: Player): Renewed | null {
  if (!state.renewal) return null;
  const { newGames, noRecentGames, at } = state.renewal;
  const importing = isImporting(state) || undefined;
  return { status: 'renewed', playerId: id, nickname, newGames, importing, noRecentGames, at };
}
