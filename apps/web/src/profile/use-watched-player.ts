import { useDrawnVersion } from '../drawing/drawn.ts';
import type { PlayerUpdate, Profile } from '@restat/contracts';
import { type QueryClient, useQueryClient, type UseQueryResult } from '@tanstack/react-query';
import { useEffect, useMemo, useRef, useState } from 'react';
import { createRefresher } from '../api/refresher.ts';
import { openWatch } from '../api/watch.ts';
import { hasSettled } from '../renewal/has-settled.ts';
import type { Report } from '../renewal/progress.ts';
import { type RenewalControl, useRenewal } from '../renewal/use-renewal.ts';
import { playerQuery, usePlayerQuery } from './player-queries.ts';

const POLL_MS = 5000;
const JUST_READ_MS = 5000;

/** Whether the page already shows what the socket's first push says, so that it need not read again. */
async function isShown(client: QueryClient, { nickname, renewal }: PlayerUpdate): Promise<boolean> {
  if (renewal?.status !== 'renewed' || !hasSettled(renewal.renewedAt)) return false;
  const query = playerQuery<Profile>(nickname, '');
  const profile = await client.ensureQueryData(query).catch(() => null);
  const readAt = client.getQueryState(query.queryKey)?.dataUpdatedAt ?? 0;
  return (
    profile?.renewedAt === renewal.renewedAt &&
    profile.history.complete &&
    !profile.streamer &&
    Date.now() - readAt < JUST_READ_MS
  );
}

/** Tells one finished renewal from the next. */
function outcomeOf(report: Report | null): string | null {
  return report && 'nextRenewAt' in report ? report.nextRenewAt : null;
}

/** A profile and its renewal, kept current by the socket, or by polling while that is down. */
export function useWatchedPlayer(nickname: string): {
  query: UseQueryResult<Profile>;
  renewal: RenewalControl;
} {
  const client = useQueryClient();
  const refresh = useMemo(() => createRefresher(client, ['player', nickname]), [client, nickname]);
  const [pushes, setPushes] = useState<'awaited' | 'flowing' | 'interrupted'>('awaited');
  const interrupted = pushes === 'interrupted';
  const query = usePlayerQuery<Profile>(nickname, '');
  const renewal = useRenewal(nickname, { pushed: pushes === 'flowing' });
  const { observe, poll, report } = renewal;
  const drawnVersion = useDrawnVersion();
  const drawnOutcome = useRef<string>(null);

  useEffect(() => {
    const watch = openWatch(
      (socket) => socket.emit('watchPlayer', { nickname }),
      () => setPushes('interrupted'),
    );
    let version: string | null = null;
    watch.socket.on('player', (update) => {
      setPushes('flowing');
      observe(update.renewal);
      if (update.version === version) return;
      if (version !== null) refresh();
      else if (update.version === drawnVersion) drawnOutcome.current = outcomeOf(update.renewal);
      else void isShown(client, update).then((shown) => shown || refresh());
      version = update.version;
    });
    return watch.close;
  }, [client, nickname, observe, refresh, drawnVersion]);

  useEffect(() => {
    if (interrupted) poll();
  }, [interrupted, poll]);

  const outcome = outcomeOf(report);
  useEffect(() => {
    if (outcome && outcome !== drawnOutcome.current) refresh();
  }, [outcome, refresh]);

  const profile = query.data;
  const changing = profile && (profile.live !== null || !profile.history.complete);
  const polled = profile?.possiblyBehind || (pushes !== 'flowing' && changing);
  useEffect(() => {
    if (!polled) return;
    const timer = setInterval(() => {
      refresh();
      poll();
    }, POLL_MS);
    return () => clearInterval(timer);
  }, [polled, refresh, poll]);

  return { query, renewal };
}
