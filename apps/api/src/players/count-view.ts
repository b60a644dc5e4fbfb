import type { LoadedPlayer } from '@restat/players';
import { noteView, viewIsNews } from '@restat/renewals';
import type { Api } from '../api.ts';
import { ProblemError } from '../http/problem.ts';

/**
 * Counts a look at a player, which brings their periodic renewal forward. An open page and a chat
 * command are looks; a crawler's GET is not. It never rejects.
 */
export async function countView(
  api: Api,
  player: LoadedPlayer | null,
  client: string,
): Promise<void> {
  if (!player || !viewIsNews(player.state, api.config)) return;
  try {
    await api.limits.spend('views', client);
    await noteView(api.services, player);
  } catch (error) {
    if (!(error instanceof ProblemError)) api.tolerate(error);
  }
}
