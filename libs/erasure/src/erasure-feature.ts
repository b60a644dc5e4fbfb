import { type Duty, type Feature, IDLE, type Services } from '@restat/work';
import { scrubSome } from './scrub.ts';

export const erasureFeature: Feature = {
  duties: { erasure: scrubDuty },
  tables: ['erasures', 'erased_players', 'unscrubbed_people'],
};

function scrubDuty(services: Services): Duty {
  return {
    everyMs: 1000,
    async step() {
      const startedAt = Date.now();
      if ((await scrubSome(services)) === 0) return IDLE;
      // It rests as long as it has worked, which leaves the flush and visitors their turn.
      const pauseMs = Date.now() - startedAt;
      return {
        state: 'working',
        progressed: true,
        reason: "Scrubbing erased people's matches.",
        pauseMs,
      };
    },
  };
}
