import { randomUUID } from 'node:crypto';
import { defineScript, exec } from '@restat/redis-queues';
import type { Game } from '@restat/stats';
import type { ChainableCommander, Redis } from 'ioredis';
import { CACHE_TTL_SECONDS, keys } from '../keys.ts';
import { mergeStates, type Player, type PlayerState } from '../players/player-state.ts';
import { type CompactGame, gameFields, unpackGame } from './compact-game.ts';
import patchSource from './patch.lua?raw';
import sealSource from './seal.lua?raw';

/*
 * A player's games Hash holds each game under its id, and:
 *   epoch         present only while the Hash is whole; new with each fill
 *   player        the Player as the fill read it
 *   <writer>      the patches of one kind of job since then, so that jobs never overwrite each other
 *   version       changes with every write
 *   gamesVersion  changes when games are added
 */
const WRITERS = ['renewal', 'history', 'rank', 'view'] as const;
export type Writer = (typeof WRITERS)[number];

export interface LoadedPlayer extends Player {
  /** Null if the player was not read from a whole Hash. */
  cached: {
    epoch: string;
    version: string;
    gamesVersion: string;
    patches: Partial<Record<Writer, string>>;
  } | null;
}

export interface History {
  player: LoadedPlayer;
  /** Newest first. */
  games: Game[];
}

const FIELDS = ['epoch', 'player', 'version', 'gamesVersion', ...WRITERS];
const FILL_TTL_SECONDS = 60;
const GAMES_PER_COMMAND = 500;
const patchScript = defineScript(patchSource);
const sealScript = defineScript(sealSource);

function decodePlayer(values: (string | null | undefined)[]): LoadedPlayer | null {
  const [epoch, base, version, gamesVersion, ...written] = values;
  if (!epoch || !base || !version || !gamesVersion) return null;
  const { id, nickname, current, state: baseState } = JSON.parse(base) as Player;
  const patches: Partial<Record<Writer, string>> = {};
  let state = baseState;
  for (const [index, writer] of WRITERS.entries()) {
    const patch = written[index];
    if (!patch) continue;
    patches[writer] = patch;
    state = mergeStates(state, JSON.parse(patch) as PlayerState);
  }
  return { id, nickname, current, state, cached: { epoch, version, gamesVersion, patches } };
}

export function cachedVersion(redis: Redis, playerId: number): Promise<string | null> {
  return redis.hget(keys.games(playerId), 'version');
}

export async function cachedPlayer(redis: Redis, playerId: number): Promise<LoadedPlayer | null> {
  return decodePlayer(await redis.hmget(keys.games(playerId), ...FIELDS));
}

export async function cachedHistory(redis: Redis, playerId: number): Promise<History | null> {
  const hash = await redis.hgetall(keys.games(playerId));
  const player = decodePlayer(FIELDS.map((field) => hash[field]));
  if (!player) return null;
  const games: Game[] = [];
  for (const [field, value] of Object.entries(hash)) {
    if (Number(field)) games.push(unpackGame(JSON.parse(value) as CompactGame));
  }
  return { player, games: games.sort((a, b) => b.gameId - a.gameId) };
}

/** Which of these games the Hash has, or null if it is not whole. */
export async function cachedGameIds(
  redis: Redis,
  playerId: number,
  gameIds: number[],
): Promise<number[] | null> {
  const [epoch, ...games] = await redis.hmget(
    keys.games(playerId),
    'epoch',
    ...gameIds.map(String),
  );
  return epoch ? gameIds.filter((_, index) => games[index]) : null;
}

export function queuePatch(
  multi: ChainableCommander,
  player: LoadedPlayer,
  writer: Writer,
  patch: PlayerState,
  version: string,
): void {
  const before = player.cached?.patches[writer];
  const after = before ? mergeStates(JSON.parse(before) as PlayerState, patch) : patch;
  const args = [player.cached?.epoch ?? '', writer, before ?? '', JSON.stringify(after), version];
  patchScript.queue(multi, [keys.games(player.id)], args);
}

/**
 * Caches what `read` returns. The nonce is written before the read, so any change that the read
 * may have missed removes it, and the stale copy is never marked whole.
 */
export async function fillHash(
  redis: Redis,
  playerId: number,
  read: () => Promise<History | null>,
): Promise<History | null> {
  const key = keys.games(playerId);
  const epoch = randomUUID();
  const nonce = `fill:${epoch}`;
  // A Redis that is out of memory refuses the fill, yet the read is still right.
  const begun = await exec(
    redis.multi().hset(key, nonce, '').expire(key, FILL_TTL_SECONDS, 'NX'),
  ).catch(() => null);
  const history = await read();
  if (!history || !begun) return history;

  const { games, player } = history;
  const draft = keys.fill(epoch);
  const head = { epoch, version: epoch, gamesVersion: epoch, player: JSON.stringify(player) };
  const writes: Promise<unknown>[] = [];
  const write = (fields: (string | number)[]): void => {
    writes.push(
      exec(
        redis
          .multi()
          .hset(draft, ...fields)
          .expire(draft, FILL_TTL_SECONDS),
      ),
    );
  };
  write(Object.entries(head).flat());
  for (let at = 0; at < games.length; at += GAMES_PER_COMMAND) {
    write(gameFields(games.slice(at, at + GAMES_PER_COMMAND)));
  }
  const fields = games.length + Object.keys(head).length;
  const sealed = await Promise.all(writes)
    .then(() => sealScript.run(redis, [key, draft], [nonce, fields, CACHE_TTL_SECONDS]))
    .catch(() => 0);
  if (sealed !== 1) return history;
  return {
    games,
    player: { ...player, cached: { epoch, version: epoch, gamesVersion: epoch, patches: {} } },
  };
}
