import type { Overlay } from '@restat/contracts';
import { findOverlay, OVERLAY_BEAT_MS, overlayOwner, type Owner } from '@restat/live';
import { renewalId } from '@restat/renewals';
import { every } from '@restat/runtime';
import { randomUUID } from 'node:crypto';
import type { Api } from '../api.ts';
import { overlayView } from '../live/overlay-view.ts';
import type { Watcher } from './watcher.ts';
import type { Reading } from './watches.ts';

type Shown = { view: Overlay; owner: Owner } | null;

/** Returns the function that ends the watch. */
export function watchOverlay(watcher: Watcher, token: string, driving: boolean): () => void {
  const { api, watches, socket } = watcher;
  let stopDriving: (() => void) | undefined;
  const unwatch = watches.watch(
    `overlay ${token}`,
    () => readOverlay(api, token),
    (shown) => {
      if (!shown) {
        stopDriving?.();
        return void socket.emit('refused', { code: 'overlay_not_found' });
      }
      socket.emit('overlay', shown.view);
      if (driving && shown.owner.kind === 'overlay') stopDriving ??= drive(watcher, shown.owner);
    },
  );
  return () => {
    unwatch();
    stopDriving?.();
  };
}

async function readOverlay(api: Api, token: string): Promise<Reading<Shown>> {
  const overlay = await findOverlay(api.store.db, token);
  if (!overlay) return { state: null, jobIds: [], restless: false };
  const { view, holdsBack } = await overlayView(api, overlay);
  return {
    state: { view, owner: overlayOwner(overlay) },
    jobIds: [renewalId(overlay.playerId)],
    restless: holdsBack,
  };
}

/** The server vouches for the connection, as OBS may throttle the timers of a hidden page. */
function drive({ api, socket, client }: Watcher, owner: Owner): () => void {
  const connection = randomUUID();
  const beats = every(
    OVERLAY_BEAT_MS,
    async () => {
      if (!(await api.live.heard(owner, connection, api.limits.enabled ? client : null)))
        socket.emit('refused', { code: 'session_limited' });
    },
    api.tolerate,
  );
  return () =>
    void beats
      .stop()
      .then(() => api.live.left(owner, connection))
      .catch(api.tolerate);
}
