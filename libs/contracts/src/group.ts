import { LANGUAGES } from '@restat/languages';
import { z } from 'zod';
import { gameSchema, timeSchema } from './game.ts';
import { MAX_MEMBERS, readNicknameList } from './nickname-list.ts';
import { cleanNickname } from './nickname.ts';
import { standingSchema, standingUnknownSchema } from './player.ts';
import { isTimeZone } from './time-zone.ts';

/** Room for a full list, pasted with a spreadsheet's other columns. */
export const MAX_GROUP_BODY_BYTES = 128 * 1024;

const periodSchema = z
  .object({
    games: z.int().describe('Of every mode, by when they ended.'),
    wins: z.int(),
    rpChange: z.int().nullable().describe('Null without a ranked game.'),
    partial: z.boolean().describe('Some of its games may not be stored yet.'),
  })
  .meta({ id: 'Period' });
export type Period = z.infer<typeof periodSchema>;

const groupNameSchema = z.object({ slug: z.string(), name: z.string() });

export const groupListSchema = z.object({ groups: z.array(groupNameSchema) });
export type GroupList = z.infer<typeof groupListSchema>;

export const groupSchema = groupNameSchema
  .extend({
    timeZone: z.string().describe('Where its days, and its weeks from Monday, begin.'),
    awaited: z.int().describe('Members who are still being looked up.'),
    members: z
      .array(
        z.object({
          nickname: z.string(),
          standing: standingSchema.nullable().describe('In the current season.'),
          standingUnknown: standingUnknownSchema,
          today: periodSchema,
          week: periodSchema,
          lastGameAt: timeSchema.nullable().describe('When their newest game ended.'),
          playing: z.boolean().describe('That was within 45 minutes.'),
        }),
      )
      .describe('The ladder: most RP first.'),
    games: z
      .array(
        z.object({
          gameId: z.int(),
          players: z.array(gameSchema.extend({ nickname: z.string() })),
        }),
      )
      .describe('The 20 that ended last, each with the members who were in it.'),
  })
  .meta({ id: 'Group' });
export type Group = z.infer<typeof groupSchema>;

export const POST_KINDS = ['games', 'promotions', 'weekly'] as const;
export type PostKind = (typeof POST_KINDS)[number];

const settings = {
  name: z
    .string()
    .overwrite((name) => cleanNickname(name).replace(/\s+/g, ' '))
    .min(1, 'must not be empty')
    .max(60, 'must be at most 60 characters')
    .refine((name) => !/[\p{Cc}\p{Cs}]/u.test(name), 'must not hold a control character'),
  nicknames: z
    .union([z.array(z.string()), z.string()])
    .describe(`Up to ${MAX_MEMBERS}: an array, or a list as it was pasted.`)
    .transform((list, context) => {
      const read = readNicknameList(list);
      if ('nicknames' in read) return read.nicknames;
      context.addIssue(read.fault);
      return z.NEVER;
    }),
  discordWebhook: z
    .string()
    .nullable()
    .describe('A webhook URL under DISCORD_URL, or null for none. It is never given out again.'),
  posts: z.array(z.enum(POST_KINDS)).describe('What is posted to Discord.'),
  language: z.enum(LANGUAGES).describe('Of its posts.'),
  timeZone: z.string().trim().refine(isTimeZone, 'must be a time zone like Asia/Seoul'),
};

export const newGroupSchema = z.object({
  ...settings,
  discordWebhook: settings.discordWebhook.default(null),
  posts: settings.posts.default([...POST_KINDS]),
  language: settings.language.default('en'),
  timeZone: settings.timeZone.default('UTC'),
});
export type GroupSettings = z.infer<typeof newGroupSchema>;

export const groupChangesSchema = z
  .object({
    ...settings,
    addNicknames: settings.nicknames.describe(
      'Adds these, and leaves the other members as they are.',
    ),
    removeNicknames: settings.nicknames.describe('Removes these, and leaves the others.'),
  })
  .partial();
export type GroupChanges = z.infer<typeof groupChangesSchema>;

export const savedGroupSchema = z.object({
  slug: z.string().describe('Its page is /groups/{slug}, whatever it is named later.'),
  erased: z.array(z.string()).describe('Nicknames that were left out, because they were erased.'),
});
export type SavedGroup = z.infer<typeof savedGroupSchema>;

const adminGroupSchema = groupNameSchema.extend({
  language: z.enum(LANGUAGES),
  timeZone: z.string(),
  posts: z.array(z.enum(POST_KINDS)),
  members: z.array(
    z.object({
      nickname: z.string(),
      status: z
        .enum(['found', 'awaited', 'not_found', 'renamed'])
        .describe('`renamed`: they have given up this nickname, and their new one is not known.'),
      fault: z.string().nullable().describe('Why their games are not arriving, if they are not.'),
    }),
  ),
  discord: z.object({
    on: z.boolean(),
    fault: z.string().nullable().describe('Why the last post failed, or the webhook is off.'),
  }),
});
export type AdminGroup = z.infer<typeof adminGroupSchema>;

export const adminGroupsSchema = z.object({
  groups: z.array(adminGroupSchema),
  pace: z.object({
    budgetShare: z.number().describe('The most of the budget that all groups take together.'),
    playing: z.int(),
    idle: z.int(),
    wantedSeconds: z.number().describe('GROUP_RENEW_SECONDS.'),
    playingSeconds: z.number().describe('The interval that fits the share.'),
    idleSeconds: z.number(),
  }),
});
export type AdminGroups = z.infer<typeof adminGroupsSchema>;
