import type { Census } from '@restat/contracts';
import { figuresFeature } from '@restat/figures';
import { matchesFeature } from '@restat/matches';
import { playersFeature } from '@restat/players';
import { renewalsFeature } from '@restat/renewals';
import type { SimulatorOptions } from '@restat/simulator';
import { HOUR_MS } from '@restat/stats';
import { jobId, workFeature } from '@restat/work';
import { ownServices, type TestServices } from '@restat/work/fixture';
import type { TestContext } from 'vitest';
import { censusFeature } from './census-feature.ts';
import { censusStatus } from './status.ts';

export interface TestCensus extends TestServices {
  /** Starts a worker and the duties. */
  start(): Promise<void>;
  status(): Promise<Census>;
  /** Until the status has these fields. */
  reaches(fields: Partial<Record<keyof Census, unknown>>): Promise<void>;
}

export const hoursAgo = (hours: number): Date => new Date(Date.now() - hours * HOUR_MS);

/** A census of about a hundred ids, with one stored player for it to start from. */
export async function ownCensus(
  test: TestContext,
  env: NodeJS.ProcessEnv = {},
  crowd: SimulatorOptions['crowd'] = {},
): Promise<TestCensus> {
  const features = [
    workFeature,
    playersFeature,
    matchesFeature,
    figuresFeature,
    renewalsFeature,
    censusFeature,
  ];
  const options = {
    env: { PERIODIC_RENEWAL: undefined, CENSUS_DAYS: '0.25', ER_API_RPS: '200', ...env },
    simulator: { crowd: { idsPerDay: 400, ...crowd } },
  };
  const services = await ownServices(features, options, test);
  const status = (): Promise<Census> => censusStatus(services);
  return {
    ...services,
    status,
    async start() {
      services.sim.addPlayer('First', { games: 1 });
      await services.queue.push(jobId('lookup', 'First'), { lane: 'import' });
      services.startWorker();
      await services.startDuties();
    },
    reaches: (fields) =>
      test.expect.poll(status, { timeout: 60_000, interval: 200 }).toMatchObject(fields),
  };
}
