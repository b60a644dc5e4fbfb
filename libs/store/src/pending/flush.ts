import { sql } from 'kysely';
import { uncachePlayer } from '../cache/clear-cache.ts';
import { keys } from '../keys.ts';
import { isImporting, mergeStates, type PlayerState } from '../players/player-state.ts';
import { points } from '../players/ranges.ts';
import type { Database } from '../postgres/database.ts';
import type { Store } from '../store.ts';
import { decodeSummary, splitBody } from './entry.ts';
import { type GameRow, insertGames, type SetAsideRow } from './insert-games.ts';
import { pendingGame } from './save-entry.ts';
import { setAside } from './set-aside.ts';

/** Entries in one transaction: more than ten seconds' worth at 20 renewals a second. */
export const FLUSH_BATCH = 250;

/** Entries in memory at a time, and rows in one statement (which takes 65,535 parameters). */
const READ_CHUNK = 25;
const INSERT_CHUNK = 250;

export interface Flushed {
  entries: number;
  games: number;
  setAside: SetAsideRow[];
  /** The players whose histories Postgres now has as unfinished. */
  importing: number[];
}

/**
 * Moves one batch of pending entries into Postgres. The batch stays parked in Redis until the
 * commit, and storing it twice changes nothing, so this may be cut short at any point.
 */
export async function flushBatch(store: Store): Promise<Flushed> {
  const refs = await store.pending.take(FLUSH_BATCH);
  if (refs.length === 0) return { entries: 0, games: 0, setAside: [], importing: [] };
  const playerIds = [...new Set(refs.map(({ group }) => Number(group)))];
  const flushedGames: string[] = [];
  const setAsideRows: SetAsideRow[] = [];
  const outdated = new Set<number>();

  const importing = await store.db.transaction().execute(async (trx) => {
    const states = await lockPlayers(trx, playerIds);
    const patch = (playerId: number, change: PlayerState): void => {
      states.set(playerId, mergeStates(states.get(playerId) ?? {}, change));
    };
    for (let at = 0; at < refs.length; at += READ_CHUNK) {
      const rows: GameRow[] = [];
      const faulty: SetAsideRow[] = [];
      for (const entry of await store.pending.read(refs.slice(at, at + READ_CHUNK))) {
        const playerId = Number(entry.group);
        const summary = decodeSummary(entry.summary);
        flushedGames.push(...summary.games.map(({ gameId }) => pendingGame(gameId, playerId)));
        if (!states.has(playerId)) {
          // Erased since the page was fetched.
          outdated.add(playerId);
          continue;
        }
        patch(playerId, summary.patch);
        const raws = splitBody(entry.body);
        rows.push(
          ...summary.games.map((game, index) => ({ playerId, game, raw: raws[index] ?? '{}' })),
        );
        faulty.push(...summary.unreadable.map((row) => ({ ...row, playerId })));
      }
      while (rows.length > 0) {
        for (const rejected of await insertGames(trx, rows.splice(0, INSERT_CHUNK))) {
          patch(rejected.playerId, { skipped: points([rejected.gameId]) });
          outdated.add(rejected.playerId);
          faulty.push(rejected);
        }
      }
      await setAside(trx, faulty);
      setAsideRows.push(...faulty);
    }
    await writeStates(trx, states);
    return [...states].flatMap(([id, state]) => (isImporting(state) ? id : []));
  });

  if (flushedGames.length > 0) await store.redis.zrem(keys.pendingGames, flushedGames);
  // If Redis lost an entry before the commit, a fill in between found it in neither store.
  for (const { group } of await store.pending.ack(refs)) outdated.add(Number(group));
  for (const playerId of outdated) await uncachePlayer(store, playerId);
  return { entries: refs.length, games: flushedGames.length, setAside: setAsideRows, importing };
}

async function lockPlayers(trx: Database, ids: number[]): Promise<Map<number, PlayerState>> {
  const rows = await trx
    .selectFrom('players')
    .select(['id', 'state'])
    .where('id', 'in', ids)
    .orderBy('id')
    .forNoKeyUpdate()
    .execute();
  return new Map(rows.map(({ id, state }) => [id, state]));
}

async function writeStates(trx: Database, states: Map<number, PlayerState>): Promise<void> {
  const changes = JSON.stringify([...states].map(([id, state]) => ({ id, state })));
  await sql`
    update players set state = changed.state, user_code = changed.state ->> 'userCode'
    from jsonb_to_recordset(${changes}) as changed (id bigint, state jsonb)
    where players.id = changed.id and players.id = any(${[...states.keys()]})
  `.execute(trx);
}

export async function pendingStats({
  pending,
  redis,
}: Store): Promise<{ pages: number; games: number; bytes: number; flushLagMs: number }> {
  const [{ entries, bytes, oldestAgeMs }, games] = await Promise.all([
    pending.stats(),
    redis.zcard(keys.pendingGames),
  ]);
  return { pages: entries, games, bytes, flushLagMs: oldestAgeMs };
}
