import { type ErasedPerson, formerNameBar, keys, nicknameHash, type Store } from '@restat/db';
import {
  pendingGame,
  pendingPlayerId,
  playersWhoMet,
  readPending,
  uncachePlayers,
} from '@restat/players';
import { jobId, playerIdOf, renewalId, type Services, splitJobId } from '@restat/work';

/** Takes an erased person out of Redis: their pending pages, their jobs, and what is cached about them. */
export async function forgetPerson(services: Services, person: ErasedPerson): Promise<void> {
  const { store, queue, schedule } = services;
  for (const playerId of person.playerIds) {
    const { games } = await readPending(store, playerId);
    const members = games.map(({ gameId }) => pendingGame(gameId, playerId));
    if (members.length > 0) await store.redis.zrem(keys.pendingGames, members);
    await store.pending.removeGroup(String(playerId));
    for (const id of [renewalId(playerId), jobId('recheck', playerId)]) await schedule.cancel(id);
  }
  await uncachePlayers(store, person.playerIds);
  await uncachePlayers(store, await possibleTeammates(store, person));

  const bars = new Set(person.hashes);
  for (const id of await queue.knownIds()) {
    const { kind, subject } = splitJobId(id);
    // A lookup's id has the name as it was typed, in any letter case or width.
    const hash = kind === 'lookup' && nicknameHash(subject);
    const theirs = hash
      ? bars.has(hash) || bars.has(formerNameBar(hash))
      : person.playerIds.includes(playerIdOf(services, id) ?? 0);
    if (theirs) await queue.forget(id);
  }
}

/** The players whose cached replies may name this person: those who met them, and anyone in a pending game. */
async function possibleTeammates({ redis, db }: Store, person: ErasedPerson): Promise<number[]> {
  // Pending first: the other order would miss what the flush moves in between.
  const rows = await redis.zrange(keys.pendingGames, 0, '-1');
  const met = await playersWhoMet(db, person, await redis.smembers(keys.pendingLobbies));
  return [...new Set([...met, ...rows.map(pendingPlayerId)])];
}
