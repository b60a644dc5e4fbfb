import type { Feature } from '@restat/work';
import { diskCapDuty } from './disk-cap.ts';
import { CensusPlanner } from './planner.ts';
import { readId } from './read-id.ts';
import { scout } from './scout.ts';

declare module '@restat/work' {
  interface JobSubjects {
    census: [gameId: number];
    scout: [];
  }
}

export const censusFeature: Feature = {
  jobs: {
    census: { title: (id) => `Game ${id}`, run: (work, id) => readId(work, Number(id)) },
    scout: { title: () => "The census's search for the frontier", run: scout },
  },
  duties: { census: (services) => new CensusPlanner(services), 'census-disk': diskCapDuty },
};
