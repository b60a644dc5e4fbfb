import type { Player } from '@restat/players';
import {
  IDLE,
  jobId,
  queueStandstill,
  renewalId,
  type Report,
  type Services,
  shareMs,
  waiting,
} from '@restat/work';
import { findMembers, nameSeenSince } from './find-members.ts';
import { hasLostName, isPlaying, listMembers } from './members.ts';
import { LOBBY_CALLS, paceOf, RANK_CALLS, renewable, renewalCalls } from './pace.ts';

/** How much of the share is kept when it goes unused. */
const BURST_MS = 2000;
const LOOKUP_CALLS = 2;

/** What Postgres does not tell of a member, or not yet. */
interface Notes {
  queuedAt: number;
  rankedGameId?: number;
  /** When a game ended that a lobby showed them in. */
  seenAt: number;
  soughtAt: number;
}

/**
 * Queues members' renewals, and never more calls than the groups' share. Who is due follows from
 * Postgres, so neither a new leader nor a wiped Redis has a schedule to rebuild.
 */
export class Pacer {
  /** Of the latest step. */
  idleMs = 0;
  /** When the groups' share will have paid for all that has been queued. */
  #paidAt = Date.now();
  #notes = new Map<number, Notes>();
  readonly #lobbies = new Set<number>();

  constructor(private readonly services: Services) {}

  /** Has a game's lobby fetched, ahead of any renewal. */
  wantLobby(gameId: number): void {
    this.#lobbies.add(gameId);
  }

  /** A member who is in another's game is playing, and has a game that we lack. */
  noteSeen(playerId: number, endedAt: number): void {
    const notes = this.#notes.get(playerId);
    if (notes) notes.seenAt = Math.max(notes.seenAt, endedAt);
  }

  async step(): Promise<Report> {
    const { store, config } = this.services;
    const { found, wanted } = await listMembers(store.db);
    const players = found.map(({ player }) => player);
    const { playingSeconds, idleSeconds } = paceOf(renewable(found), config);
    this.idleMs = idleSeconds * 1000;
    this.#notes = new Map(players.map((player) => [player.id, this.#notesOf(player)]));

    const now = Date.now();
    const due = renewable(found)
      .map((player) => {
        const { renewal, missedAt = 0, lastGameAt = 0 } = player.state;
        const notes = this.#notesOf(player);
        const triedAt = Math.max(renewal?.at ?? 0, missedAt, notes.queuedAt);
        const playing = isPlaying(Math.max(lastGameAt, notes.seenAt), now);
        const dueAt = triedAt + (playing ? playingSeconds : idleSeconds) * 1000;
        return { player, notes, playing, dueAt: triedAt < notes.seenAt ? 0 : dueAt };
      })
      .filter(({ dueAt }) => dueAt <= now)
      // After a pause everyone is due, and those who are playing must not wait for all the rest.
      .sort((a, b) => Number(b.playing) - Number(a.playing) || a.dueAt - b.dueAt);

    const hasWork = due.length + this.#lobbies.size > 0;
    const laneMoves = hasWork && (await this.#laneMoves());
    if (laneMoves) {
      for (const gameId of this.#lobbies)
        if (await this.#queue(jobId('game', gameId), LOBBY_CALLS)) this.#lobbies.delete(gameId);
      for (const { player, notes } of due)
        if (await this.#queue(renewalId(player.id), renewalCalls(player))) notes.queuedAt = now;
    }
    await this.#seekRenamed(players);
    await findMembers(this.services, wanted);
    if (!hasWork) return IDLE;
    const standstill = await queueStandstill(this.services);
    return (
      standstill ??
      (laneMoves ? { state: 'working', progressed: true } : waiting('The live lane does not move.'))
    );
  }

  #charge(calls: number): void {
    const from = Math.max(this.#paidAt, Date.now() - BURST_MS);
    this.#paidAt = from + shareMs(this.services.config, 'groups', calls);
  }

  /** Also charges for the ladder rank that follows a new ranked game. */
  #notesOf({ id, state }: Player): Notes {
    const rankedGameId = state.lastRanked?.gameId;
    const notes = this.#notes.get(id) ?? { queuedAt: 0, seenAt: 0, soughtAt: 0, rankedGameId };
    if (notes.rankedGameId !== rankedGameId) this.#charge(RANK_CALLS);
    return Object.assign(notes, { rankedGameId });
  }

  /** Jobs that piled up while workers were paused would all run at once, ahead of streamers'. */
  async #laneMoves(): Promise<boolean> {
    const { lanes } = await this.services.queue.stats();
    const depth = lanes.find(({ lane }) => lane === 'live')?.depth ?? 0;
    return depth <= 2 + BURST_MS / shareMs(this.services.config, 'groups');
  }

  async #queue(id: string, calls: number): Promise<boolean> {
    if (this.#paidAt >= Date.now()) return false;
    await this.services.queue.push(id, { lane: 'live' });
    this.#charge(calls);
    return true;
  }

  /** The game does not say what someone is called now, but a lobby that they were in does. */
  async #seekRenamed(players: Player[]): Promise<void> {
    for (const player of players.filter((one) => hasLostName(one))) {
      const notes = this.#notesOf(player);
      if (Date.now() - notes.soughtAt < this.idleMs) continue;
      notes.soughtAt = Date.now();
      const nickname = await nameSeenSince(this.services.store.db, player);
      if (nickname === null) continue;
      await this.services.queue.push(jobId('lookup', nickname), { lane: 'live' });
      this.#charge(LOOKUP_CALLS);
    }
  }
}
