import type { LoadedPlayer } from '@restat/players';
import type { Api } from '../api.ts';
import type { Exchange } from '../http/mount-routes.ts';
import { readNickname } from '../http/parameters.ts';
import { keptReply, Reply } from '../http/reply.ts';
import type { ReadHistory } from './players.ts';

export interface Question<Extra, Body> {
  route: string;
  query?: object;
  /** The body reads nothing of the player but their games, so it outlasts other changes. */
  gamesOnly?: boolean;
  /** Reads whatever else the body depends on. It is left out while Redis is down. */
  extra?: (playerId: number) => Promise<Extra>;
  body: (history: ReadHistory, extra: Extra | undefined) => Body | Promise<Body>;
  /** For a body that other people's games change too. */
  keptMs?: (body: Body) => number;
}

/**
 * A reply about a player, worked out once for each version of their games Hash. A warm read asks
 * Redis for that version and no more, whatever the history's length.
 */
export async function playerReply<Extra, Body>(
  { players, store, documents, standings }: Api,
  call: Exchange,
  { route, query, gamesOnly, extra, body, keptMs }: Question<Extra, Body>,
): Promise<Reply> {
  const nickname = readNickname(call.request.params.nickname);
  let player: LoadedPlayer | null;
  let more: Extra | undefined;
  try {
    player = await players.find(nickname);
    more = player ? await extra?.(player.id) : undefined;
  } catch (error) {
    const history = await players.historyWithoutRedis(nickname, error);
    sayIfBehind(call, true);
    return new Reply(await body(history, undefined));
  }

  sayIfBehind(call, false);
  const load = async (): Promise<Body> => body(await players.historyOf(nickname, player), more);
  if (!player?.cached) return new Reply(await load());
  const { gamesVersion, version: anyVersion } = player.cached;
  const site = [documents.version('seasons'), standings.currentSeasonId];
  const version = [gamesOnly ? gamesVersion : anyVersion, more, site];
  return keptReply(store.cache, [route, player.id, query], { version, keptMs }, load);
}

/** Sent even when false: after a 304, a cached reply keeps every header that the 304 leaves out. */
export function sayIfBehind({ response }: Exchange, possiblyBehind: boolean): void {
  response.setHeader('Possibly-Behind', String(possiblyBehind));
}
