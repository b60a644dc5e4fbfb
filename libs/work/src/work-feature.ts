import type { Feature } from './feature.ts';
import { probe } from './probe.ts';
import { scheduleDuty } from './queue-duties.ts';

export const workFeature: Feature = {
  jobs: { probe: { title: () => "Probe of the game's API", run: probe } },
  duties: { schedule: scheduleDuty },
  tables: ['source', 'documents'],
};
