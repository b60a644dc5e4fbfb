import type { AdminStatus } from '@restat/contracts';
import { describeProgress, rebuildProgress } from '@restat/figures';
import { listChannels } from '@restat/live';
import { recordedNicknames } from '@restat/players';
import { LeaderLease } from '@restat/redis-queues';
import { countSetAside, listSetAside, pendingStats } from '@restat/renewals';
import { listProcesses } from '@restat/runtime';
import { backlogLimitBytes, jobTitle, LEADER_KEY, playerIdOf, readDuties } from '@restat/work';
import type { Api } from '../api.ts';
import { isoTime } from '../players/profile.ts';
import { siteAlarms } from './alarms.ts';

const LISTED = 100;

/** Each store's half is there whenever that store is. */
export async function adminStatus(api: Api): Promise<AdminStatus> {
  const [duties, alarms, redis, postgres] = await Promise.all([
    readDuties(api.services),
    siteAlarms(api),
    queuesStatus(api).catch(api.tolerate),
    recordsStatus(api).catch(api.tolerate),
  ]);
  return {
    at: isoTime(Date.now()),
    alarms,
    duties,
    redis: redis ?? null,
    postgres: postgres ?? null,
  };
}

async function queuesStatus({
  store,
  services,
  live,
  config,
  tolerate,
}: Api): Promise<NonNullable<AdminStatus['redis']>> {
  const [queue, deadLetters, budget, schedule, pending, processes, leader, sessions] =
    await Promise.all([
      services.queue.stats(),
      services.queue.deadLetters(),
      services.budget.stats(),
      services.schedule.stats(),
      pendingStats(store),
      listProcesses(store.redis),
      LeaderLease.holder(store.redis, LEADER_KEY),
      live.list(),
    ]);
  const listed = deadLetters.slice(0, LISTED);
  const nicknames = await recordedNicknames(store.db, [
    ...sessions.map(({ owner }) => owner.playerId),
    ...listed.flatMap(({ id }) => playerIdOf(services, id) ?? []),
  ]).catch(tolerate);
  return {
    ...queue,
    processes,
    leader,
    pending: { ...pending, limitBytes: backlogLimitBytes(services) },
    budget: { ...budget, configuredPerSecond: config.ER_API_RPS },
    scheduledRenewals: schedule.size,
    sessions: sessions.map(({ owner, session }) => ({
      sessionId: session.id,
      nickname: nicknames?.get(owner.playerId) ?? null,
      kind: owner.kind,
      startedAt: isoTime(session.startedAt),
      connections: Object.keys(session.connections).length,
    })),
    deadLetterCount: queue.deadLetters,
    deadLetters: listed.map((letter) => ({
      ...letter,
      title: jobTitle(services, letter.id, (playerId) => nicknames?.get(playerId)),
      at: isoTime(letter.at),
    })),
  };
}

async function recordsStatus({ store }: Api): Promise<NonNullable<AdminStatus['postgres']>> {
  const [channels, setAside, setAsideCount, rebuild] = await Promise.all([
    listChannels(store.db),
    listSetAside(store.db, LISTED),
    countSetAside(store.db),
    rebuildProgress(store.db),
  ]);
  return {
    rebuild: rebuild && describeProgress(rebuild),
    setAsideCount,
    channels: channels.map((channel) => ({
      ...channel,
      createdAt: channel.createdAt.toISOString(),
    })),
    setAside: setAside.map((row) => ({
      ...row,
      gameId: row.gameId > 0 ? row.gameId : null,
      at: row.at.toISOString(),
    })),
  };
}
