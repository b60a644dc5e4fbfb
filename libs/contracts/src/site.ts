import { LANGUAGES } from '@restat/languages';
import { type Glossary, PICTURE_KINDS } from '@restat/stats';
import { z } from 'zod';
import { timeSchema } from './game.ts';

export const siteSchema = z.object({
  name: z.string(),
  contact: z.string().nullable().describe('How to reach its operator, in their own words.'),
  demo: z.boolean(),
  featuredPlayers: z.array(z.string()).describe('Nicknames for the home page.'),
  imageUrlTemplate: z
    .string()
    .nullable()
    .describe(
      'With `{kind}` (character, weapon, item or tier) and `{code}` (for a tier, its name).',
    ),
});
export type Site = z.infer<typeof siteSchema>;

export const catalogQuerySchema = z.object({ language: z.enum(LANGUAGES).default('en') });

const namesByCode = z.record(z.string(), z.string());

export const catalogSchema = z.object({
  seasons: z.array(
    z.object({
      id: z.int().describe('What `season` and `seasonId` hold everywhere in this API, such as 43.'),
      number: z.int().describe('The number that players use, such as 13.'),
      preseason: z.boolean(),
      startsAt: timeSchema,
      endsAt: timeSchema,
    }),
  ),
  currentSeasonId: z.int().nullable(),
  pictures: z
    .object({
      version: z.string(),
      codes: z.partialRecord(z.enum(PICTURE_KINDS), z.array(z.string())),
    })
    .nullable()
    .describe('The art that the operator imported, at `/art/{kind}/{code}.webp?v={version}`.'),
  characters: namesByCode,
  weapons: namesByCode,
  items: namesByCode,
  traits: namesByCode,
  tacticalSkills: namesByCode,
  roles: namesByCode.describe("By the game's own word for each, such as `Tanker`."),
  characterRoles: z.record(z.string(), z.array(z.string())).describe('By character code.'),
});
export type CatalogReply = z.infer<typeof catalogSchema>;

export const glossarySchema = z.object({
  itemStats: z
    .record(
      z.string(),
      z.array(
        z.object({
          name: z.string(),
          amount: z.number(),
          fraction: z.boolean().describe('0.25 stands for 25%.'),
        }),
      ),
    )
    .describe('By item code, as of the current patch.'),
  skills: namesByCode.describe('By character code and key, such as `7-Q`.'),
  areas: namesByCode,
  characters: namesByCode.describe("By the word in a knock-down's `killer`."),
  animals: namesByCode.describe("By the word in a knock-down's `killer`."),
  servers: namesByCode.describe("By the word in a game's `server`."),
}) satisfies z.ZodType<Glossary>;
