import type { PlayerUpdate } from '@restat/contracts';
import { isImporting } from '@restat/players';
import { renewalState } from '@restat/renewals';
import { jobId, renewalId } from '@restat/work';
import type { Api } from '../api.ts';
import { countView } from '../players/count-view.ts';
import { profileVersion } from '../players/profile.ts';
import type { Watcher } from './watcher.ts';
import type { Reading } from './watches.ts';

/** Returns the function that ends the watch. */
export function watchPlayer(
  { api, watches, socket, client }: Watcher,
  nickname: string,
): () => void {
  api.players.find(nickname).then((player) => countView(api, player, client), api.tolerate);
  return watches.watch(
    `player ${nickname}`,
    () => readPlayer(api, nickname),
    (update) => socket.emit('player', update),
  );
}

async function readPlayer(
  { players, services, live }: Api,
  nickname: string,
): Promise<Reading<PlayerUpdate>> {
  let player = await players.find(nickname);
  const renewal = await renewalState(services, nickname, player);
  // The renewal may have ended between the two reads, and its games must not lag behind the news.
  if (renewal?.status === 'renewed' && Date.parse(renewal.renewedAt) !== player?.state.renewal?.at)
    player = await players.find(nickname);
  const version = await profileVersion(live, player);
  return {
    state: { nickname, renewal, version },
    jobIds: [
      jobId('lookup', player?.nickname ?? nickname),
      ...(player ? [renewalId(player.id)] : []),
    ],
    needsPolling:
      renewal?.status === 'queued' ||
      renewal?.status === 'running' ||
      (player !== null && isImporting(player.state)),
  };
}
