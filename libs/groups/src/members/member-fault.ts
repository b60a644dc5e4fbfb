import { PROBLEMS } from '@restat/contracts';
import type { Player } from '@restat/players';
import { importStall } from '@restat/renewals';
import { renewalId, type Services } from '@restat/work';
import { hasLostName, lateMsOf } from './members.ts';

const TITLES: Partial<Record<string, { title: string }>> = PROBLEMS;

/** Why a member's games are not arriving, in words for the operator, or null if they are. */
export async function memberFault(
  services: Services,
  player: Player,
  idleMs: number,
): Promise<string | null> {
  if (hasLostName(player)) return null;
  const renewedAt = player.state.renewal?.at ?? 0;
  const status = await services.queue.status(renewalId(player.id));
  const ended = status?.state === 'done' && status.ageMs < Date.now() - renewedAt && status.outcome;
  const failure = ended && ended.status === 'failed' ? ended.reason : undefined;
  const reason = failure ?? (status && 'note' in status ? status.note : undefined);
  const cause = TITLES[reason ?? ''];
  if (cause) return `Their renewal is failing. ${cause.title}`;

  if (await importStall(services, player)) return 'The import of their older games is held up';
  const overdue = Date.now() - renewedAt > lateMsOf(idleMs);
  return overdue && renewedAt > 0
    ? `They were last renewed at ${new Date(renewedAt).toISOString()}`
    : null;
}
