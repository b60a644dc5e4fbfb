import { type LoadedPlayer, type PlayerState, saveEntry } from '@restat/players';
import type { Config } from '@restat/runtime';
import { DAY_MS, HOUR_MS, MINUTE_MS } from '@restat/stats';
import { renewalId, type Services } from '@restat/work';

/** By the time since a player last played or was looked at. */
const INTERVALS = [
  { idleBelowMs: 3 * HOUR_MS, everyMs: 30 * MINUTE_MS },
  { idleBelowMs: 2 * DAY_MS, everyMs: 3 * HOUR_MS },
  { idleBelowMs: 14 * DAY_MS, everyMs: DAY_MS },
];

/** Far inside the 90 days for which the game keeps a row. */
const DORMANT_EVERY_MS = 14 * DAY_MS;

/** Up to a tenth short, so that players who came together drift apart. */
export function renewalIntervalMs(state: PlayerState, now = Date.now()): number {
  const idleMs = now - Math.max(state.lastGameAt ?? 0, state.viewedAt ?? 0);
  const everyMs =
    INTERVALS.find(({ idleBelowMs }) => idleMs < idleBelowMs)?.everyMs ?? DORMANT_EVERY_MS;
  return everyMs * (1 - Math.random() / 10);
}

/** Negative when overdue. */
export function renewalDueInMs(state: PlayerState, now = Date.now()): number {
  const triedAt = Math.max(state.renewal?.at ?? 0, state.missedAt ?? 0);
  return triedAt + renewalIntervalMs(state, now) - now;
}

/** Opening a page never spends the budget by itself; it only brings the schedule forward. */
const SOONEST_AFTER_VIEW_MS = 5 * MINUTE_MS;

/** Views are recorded at most hourly. */
export function viewIsNews({ viewedAt = 0 }: PlayerState, config: Config): boolean {
  return config.PERIODIC_RENEWAL && Date.now() - viewedAt > HOUR_MS;
}

/** Records that someone has the player's profile open. */
export async function noteView({ store, schedule }: Services, player: LoadedPlayer): Promise<void> {
  const viewedAt = Date.now();
  const delayMs = Math.max(SOONEST_AFTER_VIEW_MS, renewalDueInMs({ ...player.state, viewedAt }));
  await schedule.schedule(renewalId(player.id), delayMs, 'earlier');
  await saveEntry(store, player, 'view', { patch: { viewedAt } });
}
