import { HOUR_MS } from '@restat/stats';
import { type Feature, jobId, repeatingJobDuty } from '@restat/work';
import { refreshCatalog } from './refresh-catalog.ts';
import { newSeasonDuty } from './seasons.ts';

declare module '@restat/work' {
  interface JobSubjects {
    catalog: [];
  }
}

export const catalogFeature: Feature = {
  jobs: {
    catalog: { title: () => 'Seasons and names', run: refreshCatalog, repeatMs: () => 6 * HOUR_MS },
  },
  duties: {
    catalog: (services) => repeatingJobDuty(services, jobId('catalog')),
    seasons: newSeasonDuty,
  },
  tables: ['pictures'],
};
