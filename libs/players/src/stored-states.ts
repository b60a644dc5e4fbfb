import { type Database, jsonTable } from '@restat/db';
import { sql } from 'kysely';
import { mergeStates, type PlayerState } from './player-state.ts';

/** By player id. */
export type States = Map<number, PlayerState>;

/** Reads states to change in this transaction. A player who was erased is left out. */
export async function lockStates(trx: Database, ids: readonly number[]): Promise<States> {
  const rows = await trx
    .selectFrom('players')
    .select(['id', 'state'])
    .where(sql<boolean>`id = any(${ids}::bigint[])`)
    .orderBy('id')
    .forNoKeyUpdate()
    .execute();
  return new Map(rows.map(({ id, state }) => [id, state]));
}

export function patchState(states: States, id: number, patch: PlayerState): void {
  states.set(id, mergeStates(states.get(id) ?? {}, patch));
}

export async function writeStates(trx: Database, states: States): Promise<void> {
  const changes = [...states].map(([id, state]) => ({ id, state }));
  await sql`
    update players set state = changed.state, user_code = changed.state ->> 'userCode'
    from ${jsonTable('changed', changes, { id: 'bigint', state: 'jsonb' })}
    where players.id = changed.id and players.id = any(${[...states.keys()]})
  `.execute(trx);
}
