import type { Feature } from './feature.ts';
import { workFeature } from './work-feature.ts';

/** With one kind of job, which makes one call to the game. */
export const LOOKUP_FEATURES: Feature[] = [
  workFeature,
  {
    jobs: {
      lookup: { title: String, run: async ({ api }, name) => void (await api.lookUp(name)) },
    },
  },
];
