import { isDeepStrictEqual } from 'node:util';
import type { Database } from '@restat/db';
import type { Rollup } from '@restat/work';
import { amongGames, type MatchRecords } from './match-records.ts';

export interface Change {
  gameId: number;
  before: MatchRecords;
  after: MatchRecords;
}

/** What a rollup can depend on, of one match. None depends on a name. */
function factsOf({ participants, player_seats }: MatchRecords, per: Rollup['per']): unknown[] {
  const facts = participants.map(({ nickname, nickname_hash, user_code_hash, ...rest }) => rest);
  return per === 'day' ? facts : player_seats.map((seat) => [seat, facts[seat.seat]]);
}

/** Has `write` store these changes, with the old records taken off the rollups and the new added. */
export async function withRollups(
  trx: Database,
  rollups: readonly Rollup[],
  changes: readonly Change[],
  write: () => Promise<void>,
): Promise<void> {
  const changedFor = (per: Rollup['per']): Change[] =>
    changes.filter(
      ({ before, after }) => !isDeepStrictEqual(factsOf(before, per), factsOf(after, per)),
    );
  const changed = { day: changedFor('day'), player: changedFor('player') };

  async function apply(side: 'before' | 'after', sign: 1 | -1): Promise<void> {
    for (const rollup of rollups) {
      const gameIds = changed[rollup.per].flatMap((change) =>
        change[side].matches.length > 0 ? change.gameId : [],
      );
      if (gameIds.length > 0) await rollup.apply(trx, amongGames(gameIds), sign);
    }
  }
  await apply('before', -1);
  await write();
  await apply('after', 1);
}
