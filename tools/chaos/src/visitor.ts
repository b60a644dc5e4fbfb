import { setTimeout as sleep } from 'node:timers/promises';
import type { GamesPage, Profile, Renewal, RenewReply } from '@restat/contracts';
import { playerPath } from '@restat/e2e';
import type { SimPlayer } from '@restat/simulator';
import { BROKEN, type Front } from './front.ts';
import type { Ledger } from './ledger.ts';
import { PATIENCE_MS } from './patience.ts';

const CLICK_AGAIN_MS = 200;
const POLL_MS = 100;

/** Refusals that come before the click is queued. */
const NOT_ACCEPTED = ['backlog_full', 'queue_full', 'store_unavailable'];

export interface Visit {
  /** Games to play before the click. */
  games: number;
  /** False clicks with `?wait=0` and polls. True by default. */
  wait?: boolean;
  /** Once this is true, a click that failed is not repeated. */
  giveUp?: () => boolean;
}

/**
 * A player who plays, clicks until a renewal succeeds, and then looks at their page on the other
 * replica. They make one visit at a time, so what the page must show is known exactly.
 */
export class Visitor {
  /** Oldest first. */
  readonly gameIds: number[];
  /** For each successful visit, when it was and how many games had been played. */
  readonly renewed: { from: number; to: number; games: number }[] = [];
  /** Of every click so far: `renewed`, `accepted` (a 202), or the code of a failure. */
  readonly answers: string[] = [];

  constructor(
    readonly player: SimPlayer,
    private readonly mode: 'normal' | 'ranked',
    private readonly front: Front,
    private readonly ledger: Ledger,
  ) {
    this.gameIds = player
      .history()
      .map(({ gameId }) => gameId)
      .reverse();
  }

  get nickname(): string {
    return this.player.nickname;
  }

  async visit({ games, wait = true, giveUp }: Visit): Promise<void> {
    this.gameIds.push(...this.player.play(games, { mode: this.mode }));
    const from = Date.now();
    for (;;) {
      const replica = this.front.nextReplica();
      if (await this.#click(replica, wait, from)) {
        this.renewed.push({ from, to: Date.now(), games: this.gameIds.length });
        return this.#look(replica + 1, from);
      }
      if (giveUp?.()) return;
      if (Date.now() - from > PATIENCE_MS)
        throw new Error(`${this.nickname} cannot be renewed: ${this.answers.at(-1)}`);
      await sleep(CLICK_AGAIN_MS);
    }
  }

  /** Null if it cannot be read. */
  async profile(replica = this.front.nextReplica()): Promise<Profile | null> {
    const { status, body } = await this.front.call<Profile>(replica, 'GET', this.#path(''));
    return status === 200 ? body : null;
  }

  #path(rest: string): string {
    return playerPath(this.nickname, rest);
  }

  async #click(replica: number, wait: boolean, visitAt: number): Promise<boolean> {
    const clickedAt = Date.now();
    const path = this.#path(wait ? '/renew' : '/renew?wait=0');
    const { status, body } = await this.front.call<RenewReply>(replica, 'POST', path);
    const answer = status === 202 ? 'accepted' : (body.code ?? body.status);
    this.answers.push(answer);
    if (status === BROKEN || NOT_ACCEPTED.includes(answer)) return false;

    const ending = status === 202 ? await this.#follow(visitAt) : answer;
    this.ledger.endings.add(ending);
    this.ledger.check(
      'ended',
      ending !== 'lost' || this.ledger.mayBeLost(clickedAt),
      `${this.nickname}'s click was accepted, and then had neither a job nor an outcome`,
    );
    this.ledger.check('behaviour', status !== 404, `${this.nickname}'s click got ${answer}`);
    return ending === 'renewed';
  }

  async #follow(visitAt: number): Promise<string> {
    for (const deadline = Date.now() + PATIENCE_MS; Date.now() < deadline; await sleep(POLL_MS)) {
      const replica = this.front.nextReplica();
      const { status, body } = await this.front.call<Renewal>(
        replica,
        'GET',
        this.#path('/renewal'),
      );
      if (status === 404) return 'lost';
      if (body.status === 'renewed')
        return Date.parse(body.renewedAt) >= visitAt ? 'renewed' : 'lost';
      if (body.status === 'failed') {
        this.ledger.saw(body.reason);
        return body.reason;
      }
    }
    this.ledger.check('ended', false, `${this.nickname}'s renewal never ended`);
    return 'unended';
  }

  async #look(replica: number, visitAt: number): Promise<void> {
    const { ledger, nickname, gameIds } = this;
    const check = (rule: 'visible' | 'holes', holds: boolean, text: string): void =>
      ledger.check(rule, holds || ledger.mayBeLost(visitAt), `${nickname} ${text}`);

    // A page of games does not say when it is possibly behind, so a miss is looked at twice.
    for (let looks = 1; looks <= 2; looks++) {
      const { status, body } = await this.front.call<Profile>(replica, 'GET', this.#path(''));
      check('visible', status !== 404, 'has no profile after a renewal');
      if (status !== 200) return;
      if (body.possiblyBehind) return ledger.saw('possiblyBehind');
      const { games, complete, importing } = body.history;
      check('visible', Date.parse(body.renewedAt) >= visitAt, 'shows an older renewal');
      check(
        'holes',
        complete ? games === gameIds.length : importing,
        `shows ${JSON.stringify({ games, complete, importing })} of ${gameIds.length} games`,
      );

      const page = await this.front.call<GamesPage>(replica, 'GET', this.#path('/games?limit=10'));
      if (page.status !== 200) return;
      const shown = page.body.games.map(({ gameId }) => gameId).reverse();
      if (shown.join() === gameIds.slice(-10).join()) return;
      check('visible', looks === 1, `shows games ${shown}, not ${gameIds.slice(-10)}`);
    }
  }
}
