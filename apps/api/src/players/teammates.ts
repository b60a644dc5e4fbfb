import type { Teammates } from '@restat/contracts';
import type { Store } from '@restat/db';
import { loadTeammates } from '@restat/renewals';
import type { Game } from '@restat/stats';

const SAMPLED_GAMES = 200;
const SHOWN = 10;

/** A player's own rows name no teammate, so these come from lobbies and other stored players. */
export async function teammatesOf(store: Store, games: readonly Game[]): Promise<Teammates> {
  const sample = games.slice(0, SAMPLED_GAMES);
  const won = new Set(sample.filter((game) => game.won).map(({ gameId }) => gameId));
  const counts = new Map<string, Teammates['teammates'][number]>();
  for (const { gameIds, nickname, nicknameReassigned } of await loadTeammates(store, sample)) {
    if (nickname === null) continue;
    // A name's former and present holders are two people.
    const key = `${nicknameReassigned} ${nickname}`;
    const count = counts.get(key) ?? { nickname, nicknameReassigned, games: 0, wins: 0 };
    counts.set(key, count);
    count.games += gameIds.length;
    count.wins += gameIds.filter((gameId) => won.has(gameId)).length;
  }
  const teammates = [...counts.values()].sort(
    (a, b) => b.games - a.games || (a.nickname < b.nickname ? -1 : 1),
  );
  return { sampledGames: sample.length, teammates: teammates.slice(0, SHOWN) };
}
