import type { Store } from '@restat/db';
import type { WireRow } from '@restat/eternal-return';
import { readLobby, saveLobby } from '@restat/renewals';
import { createSimulation } from '@restat/simulator';
import { DAY_MS } from '@restat/stats';

export interface LobbyReply {
  gameId: number;
  body: Buffer;
}

/** The game's replies for consecutive finished matches of strangers, from two days ago. */
export function* lobbyReplies(seed = 1): Generator<LobbyReply, never> {
  const world = createSimulation({ seed, crowd: {} });
  for (let gameId = world.truth.idAt(Date.now() - 2 * DAY_MS); ; gameId++) {
    if (world.truth.game(gameId)) yield { gameId, body: world.lobbyBody(gameId) };
  }
}

export function rowsOf({ body }: LobbyReply): WireRow[] {
  return (JSON.parse(body.toString()) as { userGames: WireRow[] }).userGames;
}

/** What a worker does with the reply for an opened game. Resolves to its number of rows. */
export async function takeIn(store: Store, reply: LobbyReply): Promise<number> {
  const rows = rowsOf(reply);
  await saveLobby(store, readLobby(reply.gameId, rows, true));
  return rows.length;
}
