import { useDrawnVersion } from '../drawing/drawn.ts';
import type { Group } from '@restat/contracts';
import { useQuery, useQueryClient, type UseQueryResult } from '@tanstack/react-query';
import { useEffect, useState } from 'react';
import { createRefresher } from '../api/refresher.ts';
import { groupPath, request } from '../api/request.ts';
import { openWatch } from '../api/watch.ts';

/** Midnight and the end of a session are not announced. */
const POLL_MS = 60_000;
const INTERRUPTED_POLL_MS = 10_000;

/** A group, kept current by the socket, or by polling while that is down. */
export function useGroup(slug: string): UseQueryResult<Group> {
  const client = useQueryClient();
  const [interrupted, setInterrupted] = useState(false);
  const drawnVersion = useDrawnVersion();

  useEffect(() => {
    const refresh = createRefresher(client, ['group', slug]);
    const watch = openWatch(
      (socket) => socket.emit('watchGroup', { slug }),
      () => setInterrupted(true),
    );
    let shownVersion = drawnVersion;
    watch.socket.on('group', ({ version }) => {
      setInterrupted(false);
      if (version !== shownVersion) refresh();
      shownVersion = undefined;
    });
    watch.socket.on('refused', refresh);
    return watch.close;
  }, [client, slug, drawnVersion]);

  return useQuery({
    queryKey: ['group', slug],
    queryFn: () => request<Group>(`/api${groupPath(slug)}`),
    refetchInterval: interrupted ? INTERRUPTED_POLL_MS : POLL_MS,
  });
}
