import type { Differences } from '@restat/contracts';
import { loadSpreads } from '@restat/figures';
import { loadRates } from '@restat/matches';
import {
  differencesOf,
  type Game,
  lastDays,
  MIN_DIFFERENCE_GAMES,
  mostPlayed,
  SPREAD_DAYS,
  spreadKeyOf,
} from '@restat/stats';
import type { Api } from '../api.ts';
import type { ReadHistory } from './players.ts';

/** Older games were played in another tier, and by a less practised player. */
const COMPARED_GAMES = 30;

/** Holds the newest of a player's ranked games on their main against other players' in their tier. */
export async function differencesFor(
  { store, config, tolerate }: Api,
  { player, games, possiblyBehind }: ReadHistory,
  ranked: readonly Game[],
): Promise<Differences | null> {
  const finished = ranked.filter(({ gaveUp }) => !gaveUp);
  const [character] = mostPlayed(finished, (game) => game.characterCode);
  const [weapon] = mostPlayed(character?.games ?? [], (game) => game.weaponCode);
  if (!weapon) return null;

  const compared = weapon.games.slice(0, COMPARED_GAMES);
  const key = spreadKeyOf(compared[0]!, config.TIER_LINES);
  const main = { characterCode: key.characterCode, weaponCode: key.weaponCode, tier: key.tier };
  if (compared.length < MIN_DIFFERENCE_GAMES)
    return { main, games: compared.length, sampleGames: null, measures: null, pending: false };

  const gameIds = compared.map(({ gameId }) => gameId);
  const { firstDay } = lastDays(SPREAD_DAYS);
  const sampled = games.filter(({ startedAt }) => startedAt >= firstDay);
  // Asked first: a flush between the two reads must not make missing games look settled.
  const unflushed = possiblyBehind
    ? undefined
    : await store.pending.summaries(String(player.id)).catch(tolerate);
  const [rates, [spreads]] = await Promise.all([
    loadRates(store.db, player.id, gameIds),
    loadSpreads(store.db, [key], {
      playerId: player.id,
      gameIds: sampled.map(({ gameId }) => gameId),
    }),
  ]);
  return {
    main,
    games: rates.length,
    sampleGames: spreads!.damageDealt.games,
    measures: differencesOf(rates, spreads!),
    pending: rates.length < MIN_DIFFERENCE_GAMES && unflushed?.length !== 0,
  };
}
