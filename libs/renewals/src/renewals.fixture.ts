import { figuresFeature } from '@restat/figures';
import { matchesFeature } from '@restat/matches';
import {
  findPlayer,
  highestGap,
  type History,
  isImporting,
  loadHistory,
  type LoadedPlayer,
  playersFeature,
} from '@restat/players';
import type { Simulator } from '@restat/simulator';
import { type Outcome, workFeature } from '@restat/work';
import { sharedServices, type TestOptions, type TestServices } from '@restat/work/fixture';
import { afterEach, beforeAll, beforeEach, expect } from 'vitest';
import { flushWaiting } from './pending/flush.ts';
import { clickJobId } from './renewal-state.ts';
import { renewalsFeature } from './renewals-feature.ts';

export const FEATURES = [
  workFeature,
  playersFeature,
  matchesFeature,
  figuresFeature,
  renewalsFeature,
];

type SimPlayer = ReturnType<Simulator['addPlayer']>;
type Named = { nickname: string };

export interface TestRenewals {
  services: TestServices;
  /** In the simulator, under a name that no other test has. */
  addPlayer(options?: Parameters<Simulator['addPlayer']>[1]): SimPlayer;
  /** Runs the job that a click on this name would. */
  click(name: Named, exact?: boolean): Promise<Outcome>;
  /** Clicks, and waits for all the work that follows. */
  renew(name: Named, exact?: boolean): Promise<Outcome>;
  /** Waits for all work, and then flushes. */
  flush(): Promise<void>;
  /** These two throw if nobody of that name is stored. */
  stored(name: Named): Promise<LoadedPlayer>;
  historyOf(name: Named): Promise<History>;
  /** The stored history is the game's own, and says that it is whole. */
  expectComplete(player: SimPlayer): Promise<void>;
}

/** Services and a worker for a file's tests. Each test finds the simulator well, and its list of calls empty. */
export function useRenewals(options?: TestOptions): TestRenewals {
  const services = sharedServices(FEATURES, options);
  let behaviour: Simulator['behaviour'];
  let players = 0;
  beforeAll(() => {
    services.startWorker();
    behaviour = { ...services.sim.behaviour };
  });
  beforeEach(() => void (services.sim.calls.length = 0));
  afterEach(async () => {
    Object.assign(services.sim.behaviour, behaviour);
    services.sim.clearFaults();
    await services.idle();
  });

  async function click({ nickname }: Named, exact = false): Promise<Outcome> {
    const player = await findPlayer(services.store, nickname, exact);
    return services.request(clickJobId(nickname, player));
  }
  async function stored({ nickname }: Named): Promise<LoadedPlayer> {
    const player = await findPlayer(services.store, nickname);
    if (!player) throw new Error(`${nickname} is not stored`);
    return player;
  }
  async function historyOf(name: Named): Promise<History> {
    return (await loadHistory(services.store, (await stored(name)).id))!;
  }
  return {
    services,
    click,
    stored,
    historyOf,
    addPlayer: (options) => services.sim.addPlayer(`Player${++players}`, options),
    async renew(name, exact) {
      const outcome = await click(name, exact);
      await services.idle();
      return outcome;
    },
    async flush() {
      await services.idle();
      await flushWaiting(services);
    },
    async expectComplete(simulated) {
      const { player, games } = await historyOf(simulated);
      expect(games).toMatchObject(simulated.history());
      expect([highestGap(player.state), isImporting(player.state)]).toEqual([null, false]);
    },
  };
}
