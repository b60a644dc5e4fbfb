import { setTimeout as sleep } from 'node:timers/promises';
import type { DutyState } from '@restat/contracts';
import { Loop, type RunningLoop } from '@restat/redis-queues';
import { describeError, errorReporter, every, type Log } from '@restat/runtime';
import { shareDuties } from './duty-states.ts';
import { type Duty, waiting } from './duty.ts';
import type { Services } from './services.ts';

const PATIENCE_MS = 45_000;
const SHARE_EVERY_MS = 1000;

/** A step that takes longer to end is left behind, so that it holds up no stop and no handover. */
const STOP_WAIT_MS = 7000;

/** Runs every feature's duties, each in a loop of its own, and shares their states through Redis. */
export class DutyRunner {
  readonly #duties: RunningDuty[];
  readonly #sharing: RunningLoop;

  constructor(services: Services) {
    const { store, log, features } = services;
    this.#duties = features
      .flatMap(({ duties = {} }) => Object.entries(duties))
      .map(([name, make]) => new RunningDuty(name, make(services), log));
    const share = (): Promise<void> => shareDuties(store.redis, this.states());
    this.#sharing = every(SHARE_EVERY_MS, share, errorReporter(log, "sharing the duties' states"));
  }

  states(): DutyState[] {
    return this.#duties.map((duty) => duty.state());
  }

  async stop(): Promise<void> {
    const stopped = Promise.all([this.#sharing, ...this.#duties].map((one) => one.stop()));
    await Promise.race([stopped, sleep(STOP_WAIT_MS, null, { ref: false })]);
  }
}

class RunningDuty {
  readonly #loop: Loop;
  #report = waiting('Starting.');
  #error: string | null = null;
  #stepStartedAt: number | null = null;
  #progressAt: number | null = null;
  /** The last time that it made progress, or had none to make. */
  #wellAt = Date.now();

  constructor(
    private readonly name: string,
    private readonly duty: Duty,
    log: Log,
  ) {
    // A duty that runs hourly must not stay failing for an hour after its fault has passed.
    const retryMs = Math.min(duty.everyMs, 5000);
    this.#loop = new Loop(() => this.#step(), errorReporter(log, `the duty ${name}`), retryMs);
  }

  /** Resolves to the pause before the next step. */
  async #step(): Promise<number> {
    this.#stepStartedAt = Date.now();
    try {
      const report = await this.duty.step();
      [this.#report, this.#error] = [report, null];
      const working = report.state === 'working' ? report : null;
      if (working?.progressed) this.#progressAt = Date.now();
      if (!working || working.progressed) this.#wellAt = Date.now();
      return report.pauseMs ?? this.duty.everyMs;
    } catch (error) {
      this.#error = describeError(error) || 'A step failed.';
      throw error;
    } finally {
      this.#stepStartedAt = null;
    }
  }

  state(): DutyState {
    const fault = this.#fault();
    return {
      name: this.name,
      state: fault ? 'failing' : this.#report.state,
      reason: fault ?? this.#report.reason ?? null,
      progressAt: this.#progressAt === null ? null : new Date(this.#progressAt).toISOString(),
    };
  }

  #fault(): string | null {
    const overdue = (since: number | null): string | null =>
      since !== null && Date.now() - since > (this.duty.patienceMs ?? PATIENCE_MS)
        ? `${Math.round((Date.now() - since) / 1000)} s`
        : null;
    const report = this.#report;
    const running = overdue(this.#stepStartedAt);
    if (running) return `A step has been running for ${running}.`;
    const stuck = report.state === 'working' && !report.progressed && overdue(this.#wellAt);
    return (
      this.#error ?? (stuck ? `No progress for ${stuck}. ${report.reason ?? ''}`.trim() : null)
    );
  }

  async stop(): Promise<void> {
    await this.#loop.stop();
    await this.duty.stop?.();
  }
}
