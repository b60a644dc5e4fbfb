import { LANGUAGES } from '@restat/languages';
import {
  byStatistic,
  MEASURE_NAMES,
  MIN_DIFFERENCE_GAMES,
  MIN_SPREAD_GAMES,
  SPREAD_DAYS,
  type Summary,
  TIERS,
} from '@restat/stats';
import { z } from 'zod';
import {
  gameSchema,
  modeSchema,
  nicknameReassignedSchema,
  tierSchema,
  timeSchema,
} from './game.ts';
import { isTimeZone } from './time-zone.ts';

export const standingSchema = z
  .object({
    seasonId: z.int(),
    seasonOver: z.boolean(),
    rp: z.int(),
    tier: tierSchema,
    ladderRank: z.int().nullable().describe('On the global ladder.'),
    serverRank: z
      .int()
      .nullable()
      .describe('On their own server, which decides the top two tiers.'),
    serverCode: z
      .int()
      .nullable()
      .describe('10 Asia, 12 North America, 13 Europe, 14 South America, 17 Asia 2, 18 Asia 3.'),
    topShare: z
      .number()
      .nullable()
      .describe("`ladderRank` over the number of the season's ranked players: 0.03 is the top 3%."),
    nextDivision: z
      .object({ tier: tierSchema, rpNeeded: z.int() })
      .nullable()
      .describe('Null from Mythril up, and once the season is over.'),
  })
  .meta({ id: 'Standing', description: "In the season of the player's newest ranked game." });
export type Standing = z.infer<typeof standingSchema>;

export const standingUnknownSchema = z
  .boolean()
  .describe('No ranked game is stored, but older games are missing: they may have a rank.');

const pastSeasonSchema = standingSchema.pick({
  seasonId: true,
  rp: true,
  tier: true,
  ladderRank: true,
});
export type PastSeason = z.infer<typeof pastSeasonSchema>;

export const profileSchema = z
  .object({
    nickname: z.string(),
    renewedAt: timeSchema,
    nextRenewAt: timeSchema,
    history: z.object({
      games: z.int(),
      complete: z.boolean().describe('Everything that the game still lists is stored.'),
      importing: z.boolean().describe('Older pages are being fetched.'),
      since: timeSchema.nullable().describe('The start of the oldest stored game.'),
      skipped: z.int().describe('Rows that could not be read or stored.'),
      blindSpots: z
        .array(z.object({ from: timeSchema, to: timeSchema }))
        .describe('Periods whose games, if any, were gone before they could be fetched.'),
    }),
    standing: standingSchema.nullable(),
    standingUnknown: standingUnknownSchema,
    pastSeasons: z
      .array(pastSeasonSchema)
      .describe('How their finished seasons ended, newest first. They follow a first renewal.'),
    played: z
      .object({
        seasons: z.array(z.int()),
        modes: z.array(modeSchema),
        characters: z.array(z.int()),
      })
      .describe('What the filters can match: seasons newest first, characters most played first.'),
    opening: z
      .object({
        season: z.int().nullable(),
        mode: modeSchema.nullable(),
        newerGames: z.int().describe('Games of other modes since the newest of these.'),
        main: z
          .object({ characterCode: z.int(), games: z.int() })
          .nullable()
          .describe('The character played most in these games.'),
      })
      .describe('The games that `?scope=opening` selects. Null stands for every season or mode.'),
    nicknameUnknown: z
      .boolean()
      .describe('The game no longer knows this nickname, which usually means a rename.'),
    streamer: z.boolean().describe('They have a channel, or sessions from one.'),
    live: z.object({ sessionId: z.string(), startedAt: timeSchema }).nullable(),
    possiblyBehind: z
      .boolean()
      .describe(
        'Read from Postgres alone, because Redis is down. Their games, summary, teammates and export say so in the header Possibly-Behind.',
      ),
  })
  .meta({ id: 'Profile' });
export type Profile = z.infer<typeof profileSchema>;

export const wholeNumberSchema = z.coerce.number().int().min(0).max(Number.MAX_SAFE_INTEGER);

/** A form or a script sends `?before=` for "none", which must not become 0. */
export function optionalParameter<T extends z.ZodType>(
  schema: T,
): z.ZodOptional<z.ZodType<z.output<T> | undefined>> {
  return z.preprocess((value) => (value === '' ? undefined : value), schema.optional()).optional();
}

export const filterQuerySchema = z.object({
  season: optionalParameter(wholeNumberSchema.meta({ examples: [43] })).describe(
    "A season's id from the catalog: 43 is what players call season 13.",
  ),
  mode: optionalParameter(modeSchema),
  character: optionalParameter(wholeNumberSchema).describe('A code from the catalog.'),
  scope: optionalParameter(z.enum(['opening'])).describe(
    "What a profile opens on: the current season's ranked games or, for a player who has none, every game. Other filters narrow it.",
  ),
});
export type FilterQuery = z.infer<typeof filterQuerySchema>;

export const GAMES_PER_PAGE = 20;

export const gamesQuerySchema = filterQuerySchema.extend({
  limit: optionalParameter(
    z.coerce.number().int().min(1).max(100).meta({ default: GAMES_PER_PAGE }),
  ),
  before: optionalParameter(wholeNumberSchema).describe("The previous page's `next`."),
});

const listedGameSchema = gameSchema.extend({
  playedInSeasonId: z
    .int()
    .nullable()
    .describe('What `?season=` goes by: `seasonId`, or outside ranked the season of its start.'),
});
export type ListedGame = z.infer<typeof listedGameSchema>;

export const gamesPageSchema = z.object({
  games: z.array(listedGameSchema),
  next: z.int().nullable(),
});
export type GamesPage = z.infer<typeof gamesPageSchema>;

export const exportQuerySchema = filterQuerySchema.extend({
  format: z.enum(['csv', 'json']).default('csv'),
  language: z.enum(LANGUAGES).default('en').describe('Of the names in a CSV file.'),
  style: z
    .enum(['data', 'readable'])
    .default('data')
    .describe(
      'A readable CSV file has headings and modes in `language`, local times and no codes.',
    ),
  timeZone: z
    .string()
    .refine(isTimeZone)
    .default('UTC')
    .describe('Of the times in a readable CSV file, such as Asia/Seoul.'),
});
export type ExportQuery = z.infer<typeof exportQuerySchema>;

const totalsSchema = z.object({
  games: z.int(),
  wins: z.int(),
  ...byStatistic(() => z.int()),
  rpChange: z.int().nullable(),
  placedGames: z.int().describe('The games behind `top3` and `averagePlacement`.'),
  top3: z.int().nullable(),
  averagePlacement: z.number().nullable(),
});

export const summarySchema = z
  .object({
    totals: totalsSchema.describe('Sums, not averages, apart from the placement.'),
    placementModes: z
      .array(modeSchema)
      .describe('The modes whose placements count in `totals`, `placements` and `characters`.'),
    placements: z.array(z.object({ placement: z.int(), games: z.int() })),
    modes: z.array(totalsSchema.extend({ mode: modeSchema })),
    characters: z.array(totalsSchema.extend({ characterCode: z.int() })),
    rp: z
      .array(z.object({ at: timeSchema, rp: z.int() }))
      .describe('The newest season that the filters match, oldest first, thinned to 300 points.'),
    rpSeason: z
      .object({
        seasonId: z.int(),
        rpChange: z.int().nullable().describe('In the selected games of this season alone.'),
        fromRp: z.int().describe('Before the first of them.'),
        lines: z
          .array(z.object({ tier: tierSchema, rp: z.int() }))
          .describe('Where the divisions around these RPs begin, lowest first.'),
      })
      .nullable()
      .describe('The season that `rp` covers.'),
  })
  .meta({ id: 'Summary' }) satisfies z.ZodType<Summary>;

export const teammatesSchema = z.object({
  sampledGames: z.int().describe('The newest games that match the filters, at most 200.'),
  teammates: z.array(
    z.object({
      nickname: z.string(),
      nicknameReassigned: nicknameReassignedSchema,
      games: z.int(),
      wins: z.int(),
    }),
  ),
});
export type Teammates = z.infer<typeof teammatesSchema>;

const differencesSchema = z.object({
  main: z
    .object({ characterCode: z.int(), weaponCode: z.int(), tier: z.enum(TIERS).nullable() })
    .describe('Their most played in these games, and the tier of their newest game on it.'),
  games: z.int().describe('Their newest games on it, at most 30.'),
  sampleGames: z
    .int()
    .nullable()
    .describe(
      `Other players' games on it in that tier, over ${SPREAD_DAYS} days. Null if their own are too few.`,
    ),
  measures: z
    .array(
      z.object({
        measure: z.enum(MEASURE_NAMES),
        percentile: z.number().describe("The mean of their games' percentiles in the sample."),
        rate: z.number().describe('Their median, per minute.'),
        usualRate: z.number().describe("The sample's."),
      }),
    )
    .nullable()
    .describe(
      `Up to three that chance does not explain. Null under ${MIN_DIFFERENCE_GAMES} games of theirs or ${MIN_SPREAD_GAMES} in the sample.`,
    ),
  pending: z.boolean().describe('Their games will be enough only after the next flush.'),
});
export type Differences = z.infer<typeof differencesSchema>;

export const insightsSchema = teammatesSchema.extend({
  differences: differencesSchema
    .nullable()
    .describe("From the current season's ranked games that the filters match, if there are any."),
});
export type Insights = z.infer<typeof insightsSchema>;

export const searchQuerySchema = z.object({ q: z.string().describe('The start of a nickname.') });

export const suggestionsSchema = z.object({
  players: z.array(z.object({ nickname: z.string(), standing: standingSchema.nullable() })),
});
export type Suggestions = z.infer<typeof suggestionsSchema>;
