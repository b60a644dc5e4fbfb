import { randomUUID } from 'node:crypto';
import type { Overlay, WatchOverlay } from '@restat/contracts';
import {
  findOverlay,
  MARK_OPENED_MS,
  markOpened,
  OVERLAY_BEAT_MS,
  overlayOwner,
  type Owner,
  publicIdOf,
} from '@restat/live';
import { every } from '@restat/runtime';
import { renewalId } from '@restat/work';
import type { Api } from '../api.ts';
import { overlayView } from '../live/overlay-view.ts';
import type { Watcher } from './watcher.ts';
import type { Reading } from './watches.ts';

type Shown = { view: Overlay; owner: Owner } | null;
type StopDriving = (why: { revoked: boolean }) => void;

/** Returns the function that ends the watch. */
export function watchOverlay(
  watcher: Watcher,
  { token, driving, streamingMs = 0 }: WatchOverlay,
): () => void {
  const { api, watches, socket } = watcher;
  const publicId = publicIdOf(token);
  const streamingSince = performance.now() - streamingMs;
  const marking = every(MARK_OPENED_MS, () => markOpened(api.store.db, publicId), api.tolerate);
  let stopDriving: StopDriving | undefined;
  const unwatch = watches.watch(
    `overlay ${publicId}`,
    () => readOverlay(api, publicId),
    (shown) => {
      if (!shown) {
        stopDriving?.({ revoked: true });
        stopDriving = undefined;
        return void socket.emit('refused', { code: 'overlay_not_found' });
      }
      socket.emit('overlay', shown.view);
      if (driving && shown.owner.kind === 'overlay')
        stopDriving ??= drive(watcher, shown.owner, streamingSince);
    },
  );
  return () => {
    unwatch();
    void marking.stop();
    stopDriving?.({ revoked: false });
  };
}

async function readOverlay(api: Api, publicId: string): Promise<Reading<Shown>> {
  const overlay = await findOverlay(api.store.db, publicId);
  if (!overlay) return { state: null, jobIds: [], needsPolling: false };
  const { view, holdsBack } = await overlayView(api, overlay);
  return {
    state: { view, owner: overlayOwner(overlay) },
    jobIds: [renewalId(overlay.playerId)],
    needsPolling: holdsBack,
  };
}

/** Keeps the overlay's session alive from here, as OBS may throttle the timers of a hidden page. */
function drive(
  { api, socket, client }: Watcher,
  owner: Owner,
  streamingSince: number,
): StopDriving {
  const { live, limits } = api;
  const connection = randomUUID();
  const beats = every(
    OVERLAY_BEAT_MS,
    async () => {
      const allowed = await live.heard(owner, connection, {
        client: limits.enabled ? client : undefined,
        streamingMs: performance.now() - streamingSince,
      });
      if (!allowed) socket.emit('refused', { code: 'session_limited' });
    },
    api.tolerate,
  );
  // A beat that crossed a revocation may have started a session again, so that is forgotten too.
  return ({ revoked }) =>
    void beats
      .stop()
      .then(() => (revoked ? live.forget(owner) : live.left(owner, connection)))
      .catch(api.tolerate);
}
