import { LANGUAGES } from '@restat/languages';
import { z } from 'zod';
import { gameSchema, timeSchema } from './game.ts';
import { optionalParameter, standingSchema, standingUnknownSchema } from './player.ts';
import { isTimeZone } from './time-zone.ts';

export const sessionSchema = z
  .object({
    sessionId: z.string(),
    startedAt: timeSchema,
    endedAt: timeSchema.nullable().describe('Null while live.'),
    rpChange: z.int().nullable(),
    games: z.array(gameSchema).describe('Newest first.'),
  })
  .meta({ id: 'Session' });
export type Session = z.infer<typeof sessionSchema>;

export const sessionsSchema = z.object({
  sessions: z
    .array(sessionSchema)
    .describe("A channel's ten newest sessions, the live one included."),
});
export type Sessions = z.infer<typeof sessionsSchema>;

const delaySeconds = z.int().min(0).max(1800).describe('A game shows this long after it ended.');

const language = z.enum(LANGUAGES).nullable().describe('Null follows the browser that shows it.');

export const overlaySettingsSchema = z
  .object({ delaySeconds, language })
  .partial()
  .refine((change) => Object.keys(change).length > 0, 'Give delaySeconds or language');

export const newOverlaySettingsSchema = z.object({
  delaySeconds: delaySeconds.default(0),
  language: language.default(null),
});

export const overlaySchema = z
  .object({
    publicId: z.string().describe('Names it in a chat command. Unlike the token, it can be shown.'),
    nickname: z.string(),
    delaySeconds: z.int(),
    language,
    drivenBy: z.enum(['overlay', 'channel']).describe('What starts and ends its sessions.'),
    standing: standingSchema.nullable(),
    standingUnknown: standingUnknownSchema,
    session: sessionSchema.nullable(),
    interrupted: z
      .boolean()
      .describe('The last session ended because its stream fell silent, and may yet resume.'),
  })
  .meta({ id: 'Overlay' });
export type Overlay = z.infer<typeof overlaySchema>;

export const newOverlaySchema = z.object({ token: z.string(), overlayUrl: z.string() });
export type NewOverlay = z.infer<typeof newOverlaySchema>;

/** Strict, as a misspelt delay that was ignored would spoil a stream. */
export const lineQuerySchema = z.strictObject({
  language: optionalParameter(z.enum(LANGUAGES).meta({ default: 'en' })),
  timeZone: optionalParameter(z.string().refine(isTimeZone)).describe(
    'Where today is counted, such as Asia/Seoul. UTC by default.',
  ),
  delaySeconds: optionalParameter(z.coerce.number().pipe(delaySeconds)).describe(
    "A game counts this long after it ended. The overlay's by default, or else 0.",
  ),
  overlay: optionalParameter(z.string().regex(/^[\w-]{43}$/)).describe(
    "An overlay's `publicId`. The line then follows its player, session and delay.",
  ),
});
export type LineQuery = z.infer<typeof lineQuerySchema>;
