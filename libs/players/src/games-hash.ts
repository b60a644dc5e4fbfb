import { randomUUID } from 'node:crypto';
import { CACHE_TTL_SECONDS, keys, unpackGames } from '@restat/db';
import { defineScript, exec } from '@restat/redis-queues';
import type { Game } from '@restat/stats';
import type { ChainableCommander, Redis } from 'ioredis';
import patchSource from './patch.lua?raw';
import { mergeStates, type Player, type PlayerState } from './player-state.ts';
import sealSource from './seal.lua?raw';

/*
 * A player's games Hash holds:
 *   epoch         present only while the Hash is whole; new with each fill
 *   player        the Player as the fill read it
 *   games         their games as the fill read them, packed
 *   <game id>     each game that was saved since then
 *   <writer>      the patches of one kind of job since then, so that jobs never overwrite each other
 *   version       changes with every write
 *   gamesVersion  changes when games are added
 */
const WRITERS = ['renewal', 'history', 'rank', 'seasons', 'view'] as const;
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

/** A history whose games nobody has needed yet. */
export interface PackedHistory<P extends Player> {
  player: P;
  packed: string;
}

const FIELDS = ['epoch', 'player', 'version', 'gamesVersion', ...WRITERS];
const FILL_TTL_SECONDS = 60;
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

/**
 * The version of a history, without filling its Hash. A player who has none gets a Hash with only
 * a version, which any change to them deletes, as it does every Hash that is not whole.
 */
export async function historyVersion(redis: Redis, playerId: number): Promise<string> {
  const key = keys.games(playerId);
  const known = await redis.hget(key, 'version');
  if (known) return known;
  const version = randomUUID();
  // If this is refused or comes second, the version is merely one that is never seen again.
  await exec(
    redis.multi().hsetnx(key, 'version', version).expire(key, CACHE_TTL_SECONDS, 'NX'),
  ).catch(() => {});
  return version;
}

export async function cachedPlayer(redis: Redis, playerId: number): Promise<LoadedPlayer | null> {
  return decodePlayer(await redis.hmget(keys.games(playerId), ...FIELDS));
}

export async function cachedHistory(redis: Redis, playerId: number): Promise<History | null> {
  const hash = await redis.hgetall(keys.games(playerId));
  const player = decodePlayer(FIELDS.map((field) => hash[field]));
  if (!player || hash.games === undefined) return null;
  const saved = Object.entries(hash).flatMap(([field, game]) => (Number(field) ? game : []));
  return { player, games: unpackGames(hash.games, ...saved) };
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
  read: () => Promise<PackedHistory<Player> | null>,
): Promise<PackedHistory<LoadedPlayer> | null> {
  const key = keys.games(playerId);
  const epoch = randomUUID();
  const nonce = `fill:${epoch}`;
  // A Redis that is out of memory refuses the fill, yet the read is still right.
  const begun = await exec(
    redis.multi().hset(key, nonce, '').expire(key, FILL_TTL_SECONDS, 'NX'),
  ).catch(() => null);
  const found = await read();
  if (!found) return null;

  const { player, packed } = found;
  const versions = { epoch, version: epoch, gamesVersion: epoch };
  const fields = Object.entries({ ...versions, player: JSON.stringify(player), games: packed });
  const sealed =
    begun &&
    (await sealScript
      .run(redis, [key], [nonce, CACHE_TTL_SECONDS, ...fields.flat()])
      .catch(() => 0));
  return {
    packed,
    player: { ...player, cached: sealed === 1 ? { ...versions, patches: {} } : null },
  };
}
