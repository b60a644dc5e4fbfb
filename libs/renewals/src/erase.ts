import { erasePlayer } from '@restat/store';
import { jobId, renewalId } from './job-id.ts';
import type { Renewals } from './renewals.ts';

/** Erases a person from the stores and from the queues. Resolves to whether they were a stored player. */
export async function erase(
  { store, queue, schedule }: Renewals,
  nickname: string,
): Promise<boolean> {
  const erased = await erasePlayer(store, nickname);
  for (const name of new Set([nickname, erased.nickname]))
    await queue.forget(jobId({ kind: 'lookup', nickname: name }));
  const { playerId } = erased;
  if (playerId === null) return false;
  for (const kind of ['renewal', 'history', 'rank'] as const)
    await queue.forget(jobId({ kind, playerId }));
  await schedule.cancel(renewalId(playerId));
  return true;
}
