import { HOUR_MS } from '@restat/stats';
import { delayQueueDuty, type Feature, IDLE } from '@restat/work';
import { LiveSessions } from './live-sessions.ts';
import { runLiveTask } from './live-tasks.ts';
import { expireOverlays } from './overlays.ts';

export const liveFeature: Feature = {
  duties: {
    live(services) {
      const live = new LiveSessions(services.store, services.config);
      return delayQueueDuty(live.tasks, (key) => runLiveTask({ live, services }, key));
    },
    'overlay-expiry': ({ store }) => ({
      everyMs: HOUR_MS,
      step: () => expireOverlays(store.db).then(() => IDLE),
    }),
  },
  tables: ['channels', 'overlays', 'live_sessions'],
};
