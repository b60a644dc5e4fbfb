import { renewalId, type Services, shareMs } from '@restat/work';
import type { LiveSessions } from './live-sessions.ts';
import { type Owner, ownerOf } from './owner.ts';
import { recordSession } from './recorded-sessions.ts';
import { elapse } from './transitions.ts';

const RENEW_TASK = 'renew:';
const SECOND_LOOK_TASK = 'second-look:';

/** The last game's row may not be published yet when the session ends. */
const SECOND_LOOK_MS = 5 * 60_000;

interface Context {
  live: LiveSessions;
  services: Services;
}

/** Runs a due task of `LiveSessions.tasks`. Resolves to when it is next due, if it is. */
export async function runLiveTask(context: Context, key: string): Promise<number | undefined> {
  if (key.startsWith(SECOND_LOOK_TASK)) {
    const playerId = Number(key.slice(SECOND_LOOK_TASK.length));
    await context.services.queue.push(renewalId(playerId), { lane: 'import', rerun: true });
    return undefined;
  }
  return key.startsWith(RENEW_TASK)
    ? renewWhileLive(context, Number(key.slice(RENEW_TASK.length)))
    : settle(context, ownerOf(key));
}

/** Ends a session whose grace is over, and sees to what follows from a start or an end. */
async function settle({ live, services }: Context, owner: Owner): Promise<number | undefined> {
  const { playerId } = owner;
  const settled = await live.change(owner, elapse, true);
  const { session, ended } = settled.state;
  if (session) await live.tasks.schedule(`${RENEW_TASK}${playerId}`, 0, 'ifAbsent');
  if (ended.length === 0) return settled.holdsMs ?? undefined;

  // Each step may be repeated: the sessions stay listed as ended until all are done.
  if (owner.kind === 'channel')
    for (const one of ended) await recordSession(services.store.db, playerId, one);
  // Anyone can end an overlay's session as often as they like, so its last renewal takes no live slot.
  await services.queue.push(renewalId(playerId), {
    lane: owner.kind === 'channel' ? 'live' : 'import',
    rerun: true,
  });
  // Not in the periodic schedule, where the renewal above would replace it.
  await live.tasks.schedule(`${SECOND_LOOK_TASK}${playerId}`, SECOND_LOOK_MS);
  const done = new Set(ended.map(({ id }) => id));
  await live.change(
    owner,
    (state) => ({ ...state, ended: state.ended.filter(({ id }) => !done.has(id)) }),
    true,
  );
  for (const sessionId of done)
    services.log.info({ sessionId, playerId, kind: owner.kind }, 'live session ended');
  return 0;
}

/** One task a player, however many sessions and viewers they have. */
async function renewWhileLive(
  { live, services }: Context,
  playerId: number,
): Promise<number | undefined> {
  const owners = (await live.list()).map(({ owner }) => owner);
  const kinds = owners.filter((owner) => owner.playerId === playerId).map(({ kind }) => kind);
  if (kinds.length === 0) return undefined;
  await services.queue.push(renewalId(playerId), { lane: 'live' });

  const kind = kinds.includes('channel') ? 'channel' : 'overlay';
  const players = new Set(
    owners.filter((owner) => owner.kind === kind).map((owner) => owner.playerId),
  );
  const { config } = services;
  return Math.max(config.LIVE_RENEW_SECONDS * 1000, shareMs(config, `${kind}s`, players.size));
}
