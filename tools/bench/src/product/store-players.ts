import type { PlayerState } from '@restat/players';
import type { SimPlayer } from '@restat/simulator';
import { sql } from 'kysely';
import { inFlight } from './in-flight.ts';
import type { Product } from './product.ts';
import { tokenOf } from './upstream.ts';

/**
 * Writes players straight into an empty store, as last renewed at `at`, with ids from 1. Each has a
 * ranked game that the site has yet to fetch. The game's limit is `perSecond` afterwards.
 */
export async function storePlayers(
  { sim, store }: Product,
  nicknames: string[],
  { at, perSecond, state }: { at: number; perSecond: number; state?: PlayerState },
): Promise<SimPlayer[]> {
  const players = nicknames.map((nickname) => sim.addPlayer(nickname, { games: 1, rp: 3000 }));
  const { latencyMs } = sim.behaviour;
  sim.behaviour.latencyMs = 0;
  sim.setRateLimit(null);
  const tokens: string[] = [];
  await inFlight(8, nicknames.length, async (index) => {
    tokens[index] = await tokenOf(sim, nicknames[index]!);
  });
  sim.setRateLimit(perSecond);
  sim.behaviour.latencyMs = latencyMs;

  const shared = { ...state, renewal: { at, ids: [], newGames: 0, noRecentGames: true } };
  await sql`
    insert into players (id, nickname, folded_nickname, search_key, state)
    select id, nickname, lower(nickname), lower(nickname), ${JSON.stringify(shared)}::jsonb ||
      jsonb_build_object('token', jsonb_build_object('at', ${at}::bigint, 'value', token))
    from unnest(${nicknames}::text[], ${tokens}::text[]) with ordinality as given (nickname, token, id)
  `.execute(store.db);
  return players;
}
