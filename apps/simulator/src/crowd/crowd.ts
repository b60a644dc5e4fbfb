import { mix, Random } from '../random.ts';
import { Balance } from '../world/balance.ts';
import { drawBotCount, MODES, seatCount, type Game, type Mode } from '../world/game.ts';
import { playOut } from '../world/play-out.ts';
import { crowdGain, rpAfter } from '../world/rank-points.ts';
import { SERVERS } from '../world/servers.ts';
import { IdClock, type Period } from './id-clock.ts';
import { Population, type Stranger } from './population.ts';

export interface CrowdOptions {
  /** 40,000 by default. */
  idsPerDay?: number;
  /** Of the games; 0.5 by default. */
  rankedShare?: number;
  /** No game starts in these periods, and ids stand still. */
  maintenance?: Period[];
  /** Ids from before this have no game. */
  since?: Date;
  /** The standard deviation of planted effects, in RP a game: 0 (all equal) to 6; 3 by default. */
  strengthSpread?: number;
  /** 10,000 by default. */
  players?: number;
  /** How many of them play one rare pick, much and well; 12 by default. */
  oneTricks?: number;
}

const MISSING_SHARE = 0.045;
/** One in three stretches of this many ids has a gap of 12 to 60. */
const STRETCH = 2000;

const UNRANKED_MODES: Mode[] = [MODES.normal, MODES.cobalt, MODES.loneWolf];
const UNRANKED_SHARES = [0.76, 0.18, 0.06];
/** In the order of `SERVERS`. */
const SERVER_SHARES = [0.55, 0.1, 0.06, 0.03, 0.12, 0.14];
/** Of a team's largest party having one, two or three players. */
const PARTY_SHARES = [0.55, 0.3, 0.15];

/** The games of strangers, one for nearly every id. Each follows from the seed and its id. */
export class Crowd {
  readonly clock: IdClock;
  readonly balance: Balance;
  readonly population: Population;
  private readonly seed: number;
  private readonly rankedShare: number;
  private readonly firstId: number;

  constructor(worldSeed: number, nowMs: number, options: CrowdOptions) {
    const { idsPerDay = 40_000, maintenance = [], players = 10_000, oneTricks = 12 } = options;
    this.seed = mix(worldSeed, -1);
    this.clock = new IdClock(idsPerDay, maintenance, nowMs);
    this.balance = new Balance(mix(worldSeed, -2), options.strengthSpread ?? 3);
    this.population = new Population(mix(worldSeed, -3), players, oneTricks);
    this.rankedShare = options.rankedShare ?? 0.5;
    this.firstId = this.clock.idAt(options.since?.getTime() ?? 0);
  }

  has(id: number): boolean {
    if (id < this.firstId || new Random(mix(this.seed, -id)).chance(MISSING_SHARE)) return false;
    const stretch = new Random(mix(~this.seed, Math.floor(id / STRETCH)));
    const intoGap = (id % STRETCH) - stretch.below(3 * STRETCH);
    return intoGap < 0 || intoGap >= stretch.between(12, 60);
  }

  game(id: number): Game | undefined {
    if (!this.has(id)) return undefined;
    const random = new Random(mix(this.seed, id));
    const ranked = random.chance(this.rankedShare);
    const mode = ranked ? MODES.ranked : UNRANKED_MODES[random.weighted(UNRANKED_SHARES)]!;
    const bots = drawBotCount(random, mode);
    const strangers = this.population.drawLobby(random, seatCount(mode) - bots);
    // A few games start before one with a lower id.
    const startsWithId = Math.max(this.firstId, id - (random.chance(0.04) ? 3 : 0));
    const game: Game = {
      id,
      seed: random.below(2 ** 31),
      mode,
      startMs: Math.floor(this.clock.timeOf(startsWithId) / 1000) * 1000,
      lengthSeconds: Math.round(random.between(1140, 1500) * (mode === MODES.cobalt ? 0.6 : 1)),
      accounts: [],
      strangers,
      server: SERVERS[random.weighted(SERVER_SHARES)]!,
      parties: Array.from({ length: mode.teams }, () =>
        Math.min(mode.teamSize, random.weighted(PARTY_SHARES) + 1),
      ),
      balance: this.balance,
      bots,
      botsHaveRows: random.chance(0.8),
      leaverSeat: random.chance(0.08) ? random.below(strangers.length) : -1,
    };
    if (ranked) settleRp(game, strangers, random);
    return game;
  }
}

function settleRp(game: Game, strangers: Stranger[], random: Random): void {
  const outcome = playOut(game);
  const rp: number[] = [];
  strangers.forEach(({ usualRp }, seat) => {
    const before = Math.max(0, usualRp + random.between(-120, 120));
    rp.push(before, rpAfter(game, seat, before, crowdGain(game, outcome, seat, before)));
  });
  game.rp = rp;
}
