import { mix, Random } from '../random.ts';
import { addGame, type Account } from './account.ts';
import type { Balance } from './balance.ts';
import {
  drawBotCount,
  firstGameIdAt,
  IDS_PER_MINUTE,
  MODES,
  RETENTION_MS,
  seatCount,
  type Game,
  type Mode,
} from './game.ts';
import { settleRp } from './rank-points.ts';
import { DAY_MS, seasonAt, seasonStartMs } from './seasons.ts';
import type { Server } from './servers.ts';

export interface Member {
  account: Account;
  /** The RP that the player drifts towards. */
  skillRp: number;
}

export interface LeaguePlan {
  index: number;
  seed: number;
  server: Server;
  balance: Balance;
  /** Friends who often queue together. */
  trios: Member[][];
  /** This many of the first trios are in every game. */
  regulars: number;
  bots: Account[];
  /** Drawn from evenly. */
  modes: Mode[];
  /** A round holds at most one game, and is longer than it. A whole number of minutes. */
  roundMs: number;
  /** The chance that a round starting at this time holds a game. */
  activity: (timeMs: number) => number;
  lengthSeconds: [shortest: number, longest: number];
}

const SEASON_RESET_SHARE = 0.9;

/**
 * Players of like skill who meet only each other. Each round's game follows from the seed and the
 * round's number, and RP restarts with each season. So playing forward from the start of any
 * season gives the same games, and that is done only when someone asks.
 */
export class League {
  private readonly games = new Map<number, Game>();
  private readonly members: Member[];
  private nextRound = 0;
  private seasonId = 0;

  constructor(
    private readonly plan: LeaguePlan,
    private readonly now: () => number,
  ) {
    this.members = plan.trios.flat();
    for (const { account } of this.members) account.catchUp = () => this.catchUp();
  }

  game(gameId: number): Game | undefined {
    this.catchUp();
    return this.games.get(gameId);
  }

  private catchUp(): void {
    const { roundMs } = this.plan;
    const nowMs = this.now();
    if (this.nextRound * roundMs > nowMs) return;
    const keepFromMs = nowMs - RETENTION_MS - DAY_MS;
    const firstRound = Math.ceil(seasonStartMs(seasonAt(keepFromMs)) / roundMs);
    this.nextRound = Math.max(this.nextRound, firstRound);
    for (; this.nextRound * roundMs <= nowMs; this.nextRound++) {
      const game = this.playRound(this.nextRound);
      if (game && game.startMs >= keepFromMs) this.keep(game);
    }
    this.forgetBefore(keepFromMs);
  }

  private playRound(round: number): Game | undefined {
    const { index, seed, roundMs, activity, modes, lengthSeconds, bots } = this.plan;
    const roundStartMs = round * roundMs;
    this.enterSeason(seasonAt(roundStartMs));
    const random = new Random(mix(seed, round));
    if (!random.chance(activity(roundStartMs))) return undefined;

    const mode = random.pick(modes);
    const botCount = drawBotCount(random, mode);
    const { players, premadeTrios } = this.seat(random, seatCount(mode) - botCount);
    const accounts = players.map(({ account }) => account);
    if (botCount > 0) accounts.push(...random.shuffle([...bots]).slice(0, botCount));
    const length = Math.round(random.between(...lengthSeconds) * (mode === MODES.cobalt ? 0.6 : 1));
    const minute = Math.floor(random.below(roundMs / 1000 - lengthSeconds[1]) / 60);
    // The game starts when its id is given out.
    const startMs = roundStartMs + Math.floor((minute + index / IDS_PER_MINUTE) * 60) * 1000;
    const game: Game = {
      id: firstGameIdAt(startMs) + index,
      seed: random.below(2 ** 30),
      mode,
      startMs,
      lengthSeconds: length,
      accounts,
      server: this.plan.server,
      parties: mode.teamSize === 3 ? Array<number>(premadeTrios).fill(3) : [],
      balance: this.plan.balance,
      bots: botCount,
      botsHaveRows: random.chance(0.8),
      leaverSeat: random.chance(0.08) ? random.below(players.length) : -1,
    };
    if (mode === MODES.ranked) settleRp(game, (_, seat) => players[seat]!.skillRp);
    return game;
  }

  /** Whole trios come first and stay together; the others queue alone. */
  private seat(random: Random, seats: number): { players: Member[]; premadeTrios: number } {
    const { trios, regulars } = this.plan;
    const queue = trios.slice(0, regulars).concat(random.shuffle(trios.slice(regulars)));
    const together: Member[] = [];
    const alone: Member[] = [];
    for (let trio = 0; trio * 3 < seats; trio++) {
      (trio < regulars || random.chance(0.5) ? together : alone).push(...queue[trio]!);
    }
    const players = together.concat(random.shuffle(alone)).slice(0, seats);
    return { players, premadeTrios: together.length / 3 };
  }

  private enterSeason(seasonId: number): void {
    if (seasonId === this.seasonId) return;
    this.seasonId = seasonId;
    for (const { account, skillRp } of this.members) {
      account.rp = Math.round(skillRp * SEASON_RESET_SHARE);
      account.ranked = true;
    }
  }

  private keep(game: Game): void {
    this.games.set(game.id, game);
    for (let seat = 0; seat < game.accounts.length - game.bots; seat++) {
      addGame(game.accounts[seat]!, game);
    }
  }

  private forgetBefore(timeMs: number): void {
    for (const game of this.games.values()) {
      if (game.startMs >= timeMs) return;
      this.games.delete(game.id);
      for (const account of game.accounts) if (account?.games[0] === game) account.games.shift();
    }
  }
}
