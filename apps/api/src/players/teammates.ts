import type { Teammates } from '@restat/contracts';
import { type Game, isSameRow } from '@restat/stats';
import { type Database, recordedParticipants } from '@restat/store';

const SAMPLED_GAMES = 200;
const SHOWN = 10;

/** A player's own rows name no teammate, so these come from opened games and other stored players. */
export async function teammatesOf(db: Database, games: readonly Game[]): Promise<Teammates> {
  const sample = games.slice(0, SAMPLED_GAMES);
  const own = new Map(sample.map((game) => [game.gameId, game]));
  const counts = new Map<string, Teammates['teammates'][number]>();
  // Team 0 stands for a row that named no team.
  for (const { nickname, game } of await recordedParticipants(
    db,
    sample.filter(({ team }) => team > 0),
  )) {
    const ours = own.get(game.gameId);
    if (!ours || nickname === null || game.bot || isSameRow(ours, game)) continue;
    const count = counts.get(nickname) ?? { nickname, games: 0, wins: 0 };
    counts.set(nickname, { nickname, games: count.games + 1, wins: count.wins + Number(ours.won) });
  }
  const teammates = [...counts.values()].sort(
    (a, b) => b.games - a.games || a.nickname.localeCompare(b.nickname),
  );
  return { sampledGames: sample.length, teammates: teammates.slice(0, SHOWN) };
}
