import { z } from 'zod';
import { timeSchema } from './game.ts';
import { renewalSchema } from './renewal.ts';

export const nicknameBodySchema = z.object({
  nickname: z.string().meta({ examples: ['Hazelnut'] }),
});

export const newChannelSchema = z.object({
  channel: z.string(),
  streamKey: z
    .string()
    .describe('Shown once. The streamer publishes to `<channel>?key=<streamKey>`.'),
  overlayUrl: z.string(),
  serverUrl: z.string().describe("The RTMP server: this site's host, and `RTMP_PORT`."),
  warning: z.string().nullable().describe('Why the channel cannot be used yet.'),
});
export type NewChannel = z.infer<typeof newChannelSchema>;

const queuesStatus = z.object({
  paused: z.boolean(),
  running: z.int(),
  retrying: z.int(),
  lanes: z.array(z.object({ lane: z.string(), depth: z.int(), oldestAgeMs: z.number() })),
  processes: z.array(
    z.object({ role: z.string(), name: z.string(), startedAt: timeSchema, residentBytes: z.int() }),
  ),
  leader: z.string().nullable().describe('The name of the leading scheduler.'),
  pending: z.object({
    pages: z.int(),
    games: z.int(),
    bytes: z.number(),
    limitBytes: z.number(),
    flushLagMs: z.number().describe('The age of the oldest pending page.'),
  }),
  budget: z.object({
    configuredPerSecond: z.number(),
    perSecond: z.number().describe('The pace now.'),
    pausedForMs: z.number(),
    throttles: z.int().describe('Cumulative.'),
    spent: z.record(z.string(), z.number()).describe('Calls by lane, cumulative.'),
  }),
  scheduledRenewals: z.int(),
  sessions: z.array(
    z.object({
      sessionId: z.string(),
      nickname: z.string().nullable(),
      kind: z.enum(['channel', 'overlay']),
      startedAt: timeSchema,
      connections: z.int().describe('0 during the grace period.'),
    }),
  ),
  deadLetterCount: z.int(),
  deadLetters: z
    .array(
      z.object({
        id: z.string(),
        title: z
          .string()
          .describe('What the job was for.')
          .meta({ examples: ['Renewal of Hazelnut'] }),
        lane: z.string(),
        reason: z.string(),
        at: timeSchema,
      }),
    )
    .describe('The 100 newest.'),
});

const recordsStatus = z.object({
  channels: z.array(z.object({ channel: z.string(), nickname: z.string(), createdAt: timeSchema })),
  rebuild: z.string().nullable().describe('How far a running rebuild has come.'),
  setAsideCount: z.int(),
  setAside: z
    .array(
      z.object({
        id: z.int(),
        nickname: z.string().nullable().describe('Null for a row of a lobby.'),
        gameId: z.int().nullable(),
        reason: z.string(),
        at: timeSchema,
      }),
    )
    .describe('The 100 newest.'),
});

const dutyState = z.object({
  name: z.string().meta({ examples: ['census'] }),
  state: z
    .enum(['working', 'idle', 'paused', 'failing'])
    .describe(
      '`paused`: it was told to wait. `failing`: it has work, and its steps throw or bring no progress.',
    ),
  reason: z.string().nullable().describe('Never null while it is paused or failing.'),
  progressAt: timeSchema.nullable().describe('Null if it has had nothing to do under this leader.'),
});
export type DutyState = z.infer<typeof dutyState>;

export const dutiesSchema = z.object({ duties: z.array(dutyState) });

export const adminStatusSchema = dutiesSchema.extend({
  at: timeSchema,
  alarms: z.array(z.string()).describe('What needs the operator now.'),
  redis: queuesStatus.nullable().describe('Null while Redis is down.'),
  postgres: recordsStatus.nullable().describe('Null while Postgres is down.'),
});
export type AdminStatus = z.infer<typeof adminStatusSchema>;

export const deadLetterBodySchema = z.object({
  id: z.string().describe('From `deadLetters` in the admin status.'),
});

export const diagnosisSchema = z.object({
  nickname: z.string(),
  findings: z.array(z.string()).describe('Why the player is stale, or that they are not.'),
  readable: z
    .boolean()
    .describe('False while a store is down. The nulls below then mean "not known".'),
  renewedAt: timeSchema.nullable(),
  nextPeriodicAt: timeSchema.nullable(),
  renewal: renewalSchema.nullable(),
});
export type Diagnosis = z.infer<typeof diagnosisSchema>;

export const erasurePreviewSchema = z.object({
  nickname: z.string(),
  erases: z
    .array(z.string().meta({ examples: ['The profile of Hazelnut'] }))
    .describe('What would go. Empty when nothing is stored under this name.'),
  barred: z.boolean().describe('The name has been erased, and is not stored again.'),
  scrubbing: z.boolean().describe('They are hidden, but stored matches still have their name.'),
});
export type ErasurePreview = z.infer<typeof erasurePreviewSchema>;

export const setAsideRetrySchema = z.object({
  stored: z.int(),
  left: z.int().describe('Rows that still cannot be stored.'),
});
export type SetAsideRetry = z.infer<typeof setAsideRetrySchema>;
