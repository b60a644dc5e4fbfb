import { z } from 'zod';
import { timeSchema } from './game.ts';

const share = z.number().min(0).max(1).nullable();

export const censusSchema = z.object({
  state: z
    .enum(['reading', 'caught_up', 'starting', 'full', 'disk_low', 'off', 'paused', 'failing'])
    .describe(
      '`starting` until it has found the frontier. It pauses while `full`, at `CENSUS_MAX_GB`, and at `disk_low`. It follows the duty `census`.',
    ),
  reason: z.string().describe('The state in a sentence, or what holds it up.'),
  days: z
    .number()
    .describe('`CENSUS_DAYS`.')
    .meta({ examples: [14] }),
  firstGameId: z.int().nullable().describe('About the first id of those days.'),
  lastGameId: z.int().nullable().describe('The frontier: the highest game that is over.'),
  ids: z.int().describe('From the first to the last. About one in twenty has no game.'),
  idsRead: z.int(),
  idsLeft: z.int().describe('Those that it still means to read: none before `prunedBefore`.'),
  coverage: share.describe('`idsRead` as a part of `ids`.'),
  lastDayCoverage: share.describe('The same for the last 24 hours.'),
  games: z.int().describe('Every match that it has ever read, deleted ones too.'),
  keptGames: z.int().describe('Those that are stored now, and count towards `CENSUS_MAX_GB`.'),
  lagSeconds: z
    .int()
    .nullable()
    .describe('The age of the newest games read. Under an hour while it keeps up.'),
  calls: z.int().nullable().describe('To the game, since Redis was empty. Null while it is down.'),
  diskBytes: z.int().describe('An estimate for `keptGames`, with indexes and dead space.'),
  maxDiskBytes: z.int(),
  databaseBytes: z
    .int()
    .describe("All of the database's files, which do not shrink when matches are deleted."),
  prunedBefore: timeSchema.nullable().describe('Older census rows have gone; their rollups stay.'),
});
export type Census = z.infer<typeof censusSchema>;

/** The reason that goes with each state, unless there is more to say. */
export const CENSUS_STATES: Record<Census['state'], string> = {
  reading: 'Reading on spare budget.',
  caught_up: 'Caught up, and following the frontier.',
  starting: 'Looking for the frontier. It needs a stored game or the leaderboard to start from.',
  full: 'Paused at CENSUS_MAX_GB, until its oldest matches have been deleted.',
  disk_low: 'Paused, because the disk is nearly full.',
  off: 'Off, by CENSUS or PERIODIC_RENEWAL.',
  paused: 'Paused.',
  failing: 'Failing.',
};
