import { type Database, erasedAmong, nicknameHash, rowHash, sqlState } from '@restat/db';
import { describeError } from '@restat/runtime';
import type { Rollup } from '@restat/work';
import { sql } from 'kysely';
import { changeMatches } from './change-matches.ts';
import { addArrival, type Arrival, type ArrivedRow } from './match.ts';
import type { Change } from './roll-up.ts';

export interface Stored {
  changes: Change[];
  rejected: { arrival: Arrival; reason: string }[];
}

/** Bad data, a broken constraint, a value past a limit, an exception from a trigger. */
const ROW_FAULT = /^(22|23|54|P0)/;

/** Marks the named rows that were erased, or whose nickname or user code was. */
export async function markErased(
  db: Database,
  arrivals: readonly { rows: Omit<ArrivedRow, 'row'>[] }[],
): Promise<void> {
  const named = arrivals
    .flatMap(({ rows }) => rows)
    .filter(({ nickname, userCode }) => nickname ?? userCode)
    .map((row) => ({
      row,
      hashes: [
        row.nickname ? nicknameHash(row.nickname) : null,
        row.userCode ?? null,
        rowHash(row.game),
      ],
    }));
  if (named.length === 0) return;
  const erased = await erasedAmong(
    db,
    named.flatMap(({ hashes }) => hashes),
  );
  for (const { row, hashes } of named) {
    if (hashes.some((hash) => erased.has(hash)))
      Object.assign(row, { erased: true, nickname: null, userCode: null });
  }
}

/**
 * Adds arrivals to their matches, under `lockMatches`. Those that Postgres rejects are found by
 * halving, so that they hold up no other.
 */
export async function storeArrivals(
  trx: Database,
  rollups: readonly Rollup[],
  arrivals: readonly Arrival[],
): Promise<Stored> {
  const [first] = arrivals;
  if (!first) return { changes: [], rejected: [] };
  await markErased(trx, arrivals);
  await sql`savepoint arrivals`.execute(trx);
  try {
    const gameIds = arrivals.map(({ gameId }) => gameId);
    const changes = await changeMatches(trx, rollups, gameIds, (match) => {
      for (const arrival of arrivals)
        if (arrival.gameId === match.gameId) addArrival(match, arrival);
    });
    return { changes, rejected: [] };
  } catch (error) {
    if (!ROW_FAULT.test(sqlState(error) ?? '')) throw error;
    await sql`rollback to savepoint arrivals`.execute(trx);
    const parts = halve(arrivals);
    if (!parts)
      return { changes: [], rejected: [{ arrival: first, reason: describeError(error) }] };
    const [a, b] = [
      await storeArrivals(trx, rollups, parts[0]),
      await storeArrivals(trx, rollups, parts[1]),
    ];
    return { changes: [...a.changes, ...b.changes], rejected: [...a.rejected, ...b.rejected] };
  }
}

/** Null once a single row is left. */
function halve(arrivals: readonly Arrival[]): [Arrival[], Arrival[]] | null {
  const [only, second] = arrivals;
  if (second)
    return [arrivals.slice(0, arrivals.length >> 1), arrivals.slice(arrivals.length >> 1)];
  if (!only || only.rows.length <= 1) return null;
  const half = only.rows.length >> 1;
  return [
    [{ ...only, rows: only.rows.slice(0, half) }],
    [{ ...only, rows: only.rows.slice(half) }],
  ];
}
