import { z } from 'zod';
import { timeSchema } from './game.ts';
import { problemCodeSchema } from './problem.ts';

const renewed = z.object({
  status: z.literal('renewed'),
  nickname: z.string().describe("In the game's own spelling."),
  newGames: z.int().describe('On the newest page; older ones follow in the background.'),
  noRecentGames: z.boolean().describe('The game lists nothing from the last 90 days.'),
  renewedAt: timeSchema,
  nextRenewAt: timeSchema,
});

const fresh = z.object({
  status: z.literal('fresh'),
  nickname: z.string(),
  nextRenewAt: timeSchema,
});

export const unfinishedSchema = z
  .object({
    status: z.enum(['queued', 'running']),
    position: z.int().describe('1 is next; 0 while running or waiting to retry.'),
    reason: z
      .union([z.literal('throttled'), problemCodeSchema])
      .optional()
      .describe('Why it had to go back to the queue.'),
  })
  .meta({ id: 'Unfinished' });
export type Unfinished = z.infer<typeof unfinishedSchema>;

const failed = z.object({ status: z.literal('failed'), reason: problemCodeSchema });

export const renewReplySchema = z.union([renewed, fresh]).meta({ id: 'RenewReply' });
export type RenewReply = z.infer<typeof renewReplySchema>;

export const renewalSchema = z.union([unfinishedSchema, renewed, failed]).meta({ id: 'Renewal' });
export type Renewal = z.infer<typeof renewalSchema>;

export const gameRenewReplySchema = z.object({
  status: z.enum(['renewed', 'fresh']),
  final: z.boolean(),
});
export type GameRenewReply = z.infer<typeof gameRenewReplySchema>;

const flag = z.enum(['0', '1']);

export const waitQuerySchema = z.object({
  wait: flag.default('1').describe('0 answers 202 at once; the work goes on.'),
});

export const renewQuerySchema = waitQuerySchema.extend({
  exact: flag.default('0').describe('1 never settles for a stored player in another letter case.'),
});
