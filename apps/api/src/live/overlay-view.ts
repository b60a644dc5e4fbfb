import type { Overlay } from '@restat/contracts';
import {
  findOverlay,
  markOpened,
  overlayOwner,
  sessionWithGames,
  sinceReset,
  type StoredOverlay,
} from '@restat/live';
import type { Api } from '../api.ts';
import { ProblemError } from '../http/problem.ts';
import { delayed } from './delayed.ts';

export async function requireOverlay(
  { store, tolerate }: Api,
  publicId: string,
): Promise<StoredOverlay> {
  const overlay = await findOverlay(store.db, publicId);
  if (!overlay) throw new ProblemError('overlay_not_found');
  await markOpened(store.db, publicId).catch(tolerate);
  return overlay;
}

/** What an overlay shows now. `holdsBack` says that a game is waiting out the delay. */
export async function overlayView(
  api: Api,
  overlay: StoredOverlay,
): Promise<{ view: Overlay; holdsBack: boolean }> {
  const owner = overlayOwner(overlay);
  const [history, { session, previous }] = await Promise.all([
    api.players.historyById(overlay.playerId),
    api.live.state(owner),
  ]);
  if (!history) throw new ProblemError('overlay_not_found');

  const { publicId, delaySeconds, language, resetAt } = overlay;
  const { games, standing, holdsBack } = delayed(api.standings, history, delaySeconds);
  return {
    holdsBack,
    view: {
      publicId,
      nickname: history.player.nickname,
      delaySeconds,
      language,
      drivenBy: owner.kind,
      standing,
      standingUnknown: api.standings.isUnknown(history.player.state),
      session: session && sessionWithGames(sinceReset(session, resetAt), games),
      interrupted: previous?.silent ?? false,
    },
  };
}
