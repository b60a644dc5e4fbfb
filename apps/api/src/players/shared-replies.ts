import { hash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { crc32 } from 'node:zlib';
import { keepReply, keptReply, type Slot } from '@restat/players';
import type { Api } from '../api.ts';
import type { Exchange } from '../http/mount-routes.ts';
import { readNickname } from '../http/parameters.ts';
import { Reply } from '../http/reply.ts';
import type { ReadHistory } from './players.ts';

/** How many replies of one route are kept for a player. */
const SLOTS_A_ROUTE = 4;

export interface Question<Extra, Body> {
  route: string;
  query?: object;
  /** The body reads nothing of the player but their games, so it outlasts other changes. */
  gamesOnly?: boolean;
  /** Reads whatever else the body depends on. It is left out while Redis is down. */
  extra?: (playerId: number) => Promise<Extra>;
  body: (history: ReadHistory, extra: Extra | undefined) => Body | Promise<Body>;
  /** Whether this body is about to change though the history is not, and so is not kept. */
  passing?: (body: Body) => boolean;
}

/**
 * Replies about a player, worked out once for each version of their history and kept in Redis for
 * all replicas. A warm read is one command, whatever the history's length.
 */
export class SharedReplies {
  /** Keeps apart the replies of another release, and of other settings. */
  readonly #edition: string;

  constructor(private readonly api: Api) {
    const { TIER_LINES, RENEW_COOLDOWN_SECONDS } = api.config;
    const program = hash('sha1', readFileSync(new URL(import.meta.url)));
    const edition = JSON.stringify([program, TIER_LINES, RENEW_COOLDOWN_SECONDS]);
    this.#edition = hash('sha1', edition, 'base64url');
  }

  async answer<Extra, Body>(
    call: Exchange,
    { route, query = {}, gamesOnly, extra, body, passing }: Question<Extra, Body>,
  ): Promise<Reply> {
    const { players, store, documents, standings, tolerate } = this.api;
    const nickname = readNickname(call.request.params.nickname);
    const asked = JSON.stringify(query);
    const slot: Slot = {
      name: `${route}:${crc32(asked) % SLOTS_A_ROUTE}`,
      until: gamesOnly ? 'gamesVersion' : 'version',
    };
    const site = `${this.#edition} ${documents.version('seasons')} ${standings.currentSeasonId}`;
    // With the name in the question, a reply is never given for one that has changed hands.
    const questionOf = (name: string, more?: Extra): string =>
      `${site} ${JSON.stringify([name, asked, more])}`;

    const kept = async (): Promise<Reply | null> => {
      const id = players.lastHolderId(nickname);
      const holder = id === undefined ? await players.find(nickname) : { id, nickname };
      if (!holder) return null;
      const [reply, more] = await Promise.all([
        keptReply(store.redis, holder.id, slot),
        extra?.(holder.id),
      ]);
      return reply?.question === questionOf(holder.nickname, more) ? new Reply(reply.bytes) : null;
    };
    const found = await kept().then(
      async (reply) => reply ?? players.history(nickname),
      (error: unknown) => players.historyWithoutRedis(nickname, error),
    );
    const possiblyBehind = !(found instanceof Reply) && found.possiblyBehind;
    sayIfBehind(call, possiblyBehind);
    if (found instanceof Reply) return found;

    const { player } = found;
    const more = possiblyBehind
      ? undefined
      : await extra?.(player.id).catch((error: unknown) => void tolerate(error));
    const content = await body(found, more);
    const reply = new Reply(content);
    if (passing?.(content)) return reply;
    const question = questionOf(player.nickname, more);
    keepReply(store.redis, player, slot, { question, bytes: reply.packed }).catch(tolerate);
    return reply;
  }
}

/** Sent even when false: after a 304, a cached reply keeps every header that the 304 leaves out. */
export function sayIfBehind({ response }: Exchange, possiblyBehind: boolean): void {
  response.setHeader('Possibly-Behind', String(possiblyBehind));
}
