import {
  byMeasure,
  byStatistic,
  type Game,
  MIN_SPREAD_GAMES,
  MODES,
  RP_REASONS,
  SPREAD_DAYS,
  TIERS,
} from '@restat/stats';
import { z } from 'zod';

export const timeSchema = z.iso.datetime();
export const modeSchema = z.enum(MODES);

export const tierSchema = z
  .object({ name: z.enum(TIERS), division: z.int().nullable() })
  .meta({ id: 'Tier' });

export const gameSchema = z
  .object({
    gameId: z.int(),
    startedAt: timeSchema,
    durationSeconds: z.int().describe("Until this player's team was out."),
    mode: modeSchema,
    seasonId: z
      .int()
      .describe("The season's id (43), not the number that players use (13). 0 outside ranked."),
    team: z.int(),
    characterCode: z.int(),
    characterLevel: z.int(),
    weaponCode: z.int(),
    placement: z.int().describe('In Cobalt, 1 is a win and 2 a loss.'),
    won: z.boolean(),
    escaped: z.boolean(),
    gaveUp: z.boolean(),
    bot: z.boolean(),
    ...byStatistic(() => z.int()),
    rpChange: z.int().nullable().describe('Null outside ranked, or when the game did not say.'),
    rpAfter: z.int().nullable(),
    equipment: z.array(
      z.object({
        slot: z.int().describe('0 weapon, 1 chest, 2 head, 3 arm, 4 leg.'),
        code: z.int(),
        grade: z.int().describe('1 Common to 6 Mythic; 0 when unknown.'),
      }),
    ),
    coreTrait: z.int().nullable(),
    tacticalSkill: z.int().nullable().describe("The tactical skill's group."),
  })
  .meta({ id: 'Game', description: "One player's part in one game." }) satisfies z.ZodType<Game>;

export const nicknameReassignedSchema = z
  .boolean()
  .describe('The stored player who has this nickname now is, or may be, somebody else.');

const knockDownSchema = z.object({
  by: z.enum(['player', 'animal', 'restrictedArea', 'unknown']),
  killer: z
    .string()
    .nullable()
    .describe("The game's word for the character or animal, which `GET /api/glossary` names."),
  weaponCode: z.int().nullable(),
  areaCode: z.int().nullable(),
});

const gamePlayerSchema = gameSchema.extend({
  nickname: z.string().nullable().describe('Null for an erased or unnamed player.'),
  nicknameReassigned: nicknameReassignedSchema,
  tier: tierSchema.nullable().describe('By the RP before the game, so Mythril at most.'),
  partySize: z.int().nullable().describe('How many queued together; 1 for a player alone.'),
  build: z
    .object({
      coreTrait: z.int().nullable(),
      traits: z.array(z.int()).describe('The first subs, then the second.'),
      infusions: z.array(z.int()).describe("Cobalt's. The catalog names them among `traits`."),
      tacticalSkill: z.int().nullable(),
      skillOrder: z.string().describe('Q, W, E, R and T (the passive), as they were raised.'),
      routeId: z.int().nullable(),
    })
    .nullable(),
  rp: z
    .object({
      before: z.int().nullable(),
      earned: z.int().nullable().describe('For the placement and kills.'),
      entryCost: z.int().nullable().describe('Zero or more.'),
      penalised: z.boolean().describe('They left, and `entryCost` is the penalty for that.'),
    })
    .nullable()
    .describe('Null outside ranked.'),
  rpAdjustments: z
    .array(z.object({ reason: z.enum(RP_REASONS), amount: z.int() }))
    .describe('With `earned` less `entryCost`, they add up to `rpChange`.'),
  killedBy: z.array(knockDownSchema).describe('The first three knock-downs. Not each is a death.'),
  deathsTo: z
    .array(z.object({ characterCode: z.int(), deaths: z.int() }))
    .describe('Those of `deaths` that other players caused.'),
  measures: z
    .object(byMeasure(() => z.int().nullable()))
    .describe('Totals for the game. `healing` is nearly all of oneself.'),
  comparison: z
    .object({
      games: z.int(),
      percentiles: z
        .object(byMeasure(() => z.int().nullable()))
        .describe(
          `Of the rate per minute. Null for a total of zero, and with under ${MIN_SPREAD_GAMES} games.`,
        ),
    })
    .nullable()
    .describe(
      `With the last ${SPREAD_DAYS} days' games of this mode, character, weapon and tier. Null for a bot, a leaver or a player without measures.`,
    ),
});
export type GamePlayer = z.infer<typeof gamePlayerSchema>;

export const gameDetailSchema = z
  .object({
    gameId: z.int(),
    startedAt: timeSchema,
    durationSeconds: z.int(),
    mode: modeSchema,
    patch: z.string().nullable().describe('Such as "10.3". Null until it is fetched.'),
    server: z.string().nullable().describe("The game's word for it, such as `Asia2`."),
    averageRp: z.int().nullable().describe('Of the lobby. Null outside ranked.'),
    detailed: z.boolean().describe('False if 0.1.0 stored it without builds. Renewing adds them.'),
    fetched: z
      .boolean()
      .describe('False while only the rows or the names of stored players are known.'),
    final: z.boolean().describe('Fetched with every row in it, or when it was over an hour old.'),
    inProgress: z.boolean().describe('Fetched, under an hour old, and without a winner yet.'),
    missingPlayers: z
      .int()
      .describe("People who took part, by the game's own count, and have no row here."),
    teams: z.array(
      z.object({
        team: z.int(),
        placement: z.int(),
        players: z.array(gamePlayerSchema),
      }),
    ),
  })
  .meta({ id: 'GameDetail' });
export type GameDetail = z.infer<typeof gameDetailSchema>;
