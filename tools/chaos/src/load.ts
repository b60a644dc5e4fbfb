import type { Random, Simulator } from '@restat/simulator';
import type { Front } from './front.ts';
import type { Ledger } from './ledger.ts';
import { type Visit, Visitor } from './visitor.ts';

/** First imports are costly, and a busy machine would get through little else. */
const MAX_NEWCOMERS = 3;
const MAX_VISITS = 100_000;

/** More than a page, so that the renewal leaves a gap to import. */
export const MANY_GAMES = 25;

interface Regular {
  visitor: Visitor;
  visitsLeft: number;
}

/**
 * A steady stream of visits. Each visitor leaves for good after a few, so that what a fault did to
 * their history is still there for the audit, not mended by a later renewal.
 */
export class Load {
  readonly everyone: Visitor[] = [];
  readonly #idle: Regular[] = [];
  readonly #inFlight = new Set<Promise<void>>();
  #timer: NodeJS.Timeout | undefined;
  #visits = 0;
  #newcomers = 0;
  #crowds = 0;
  #abandoned = false;

  constructor(
    private readonly sim: Simulator,
    private readonly front: Front,
    private readonly ledger: Ledger,
    private readonly random: Random,
    private readonly perSecond: number,
  ) {}

  /** A player whom the audit covers, and who visits only when told to. */
  newVisitor(games: number, mode: 'normal' | 'ranked' = 'normal'): Visitor {
    const player = this.sim.addPlayer(`Visitor${this.everyone.length}`, { games, mode });
    const visitor = new Visitor(player, mode, this.front, this.ledger);
    this.everyone.push(visitor);
    return visitor;
  }

  start(): void {
    this.#timer ??= setInterval(() => this.#arrive(), 1000 / this.perSecond);
  }

  /** Resolves when the visits that are under way now have ended. */
  async caughtUp(): Promise<void> {
    await Promise.all(this.#inFlight);
  }

  pause(): Promise<void> {
    clearInterval(this.#timer);
    this.#timer = undefined;
    return this.caughtUp();
  }

  /** Everyone leaves after the visit that they are on, and newcomers take their places. */
  replaceCrowd(): void {
    this.#idle.length = 0;
    this.#crowds++;
  }

  /** For a run that has failed: nobody clicks again. */
  abandon(): void {
    this.#abandoned = true;
    void this.pause();
  }

  /** A newcomer while there is room for one, else whoever has been idle longest. */
  #next(): Regular | undefined {
    if (
      this.#idle.length + this.#inFlight.size >= 2 * this.perSecond ||
      this.#newcomers >= MAX_NEWCOMERS
    )
      return this.#idle.shift();
    const { random } = this;
    this.#newcomers++;
    return {
      visitor: this.newVisitor(random.between(1, 35), random.chance(1 / 4) ? 'ranked' : 'normal'),
      visitsLeft: random.between(1, 30),
    };
  }

  #arrive(): void {
    const regular = this.#visits < MAX_VISITS && this.#next();
    if (!regular) return;
    this.#visits++;
    const { random } = this;
    const crowd = this.#crowds;
    const isNew = regular.visitor.answers.length === 0;
    const plan: Visit = {
      games: random.chance(1 / 30) ? MANY_GAMES : random.between(0, 2),
      wait: !random.chance(1 / 4),
      giveUp: () => this.#abandoned,
    };
    const visit = regular.visitor
      .visit(plan)
      .catch((error: Error) => this.ledger.check('ended', false, error.message))
      .then(() => {
        this.#inFlight.delete(visit);
        if (isNew) this.#newcomers--;
        if (--regular.visitsLeft > 0 && crowd === this.#crowds) this.#idle.push(regular);
      });
    this.#inFlight.add(visit);
  }
}
