import type { Census } from '@restat/contracts';
import { HOUR_MS } from '@restat/stats';
import type { Stack } from './stack.ts';
import { until } from './until.ts';

/** Until every id before this one has reached Postgres: by default, the games up to an hour ago. */
export function censusDone(
  { site, sim }: Pick<Stack, 'site' | 'sim'>,
  dueId = sim.truth.idAt(Date.now() - HOUR_MS),
  timeoutMs = 60_000,
): Promise<Census> {
  return until(
    'the census has caught up',
    async () => {
      const { body } = await site.get<Census>('/api/census');
      return (body.lastGameId ?? 0) >= dueId - 1 && body.idsLeft === 0 && body.state !== 'reading'
        ? body
        : null;
    },
    timeoutMs,
  );
}
