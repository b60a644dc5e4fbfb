import { setTimeout as sleep } from 'node:timers/promises';
import { openStore, STORE_SETTINGS } from '@restat/db';
import { FEATURES } from '@restat/features';
import { LeaderLease } from '@restat/redis-queues';
import { flushWaiting } from '@restat/renewals';
import { errorReporter, isAdvancing, runRole } from '@restat/runtime';
import { createServices, DutyRunner, LEADER_KEY } from '@restat/work';
import { exposeQueueMetrics } from './queue-metrics.ts';

/** What is not flushed by then stays in Redis for the next leader. */
const LAST_FLUSH_MS = 5000;

await runRole('scheduler', STORE_SETTINGS, async (role) => {
  const { log, name } = role;
  const store = await openStore(role, { redisSilenceMs: 3000, postgresSilenceMs: 15_000 });
  const services = createServices(role, store, FEATURES);

  let runner: DutyRunner | null = null;
  const candidacy = new LeaderLease(store.redis, { key: LEADER_KEY, holder: name }).run({
    onElected() {
      log.info('leading');
      runner = new DutyRunner(services);
    },
    async onDeposed() {
      const ending = runner;
      runner = null;
      await ending?.stop();
      log.info('standing by');
    },
    onError: errorReporter(log, 'holding the leader lease'),
  });

  exposeQueueMetrics(services, () => candidacy.leading);
  role.health.lease = () => isAdvancing(candidacy);
  // Starting again would mend no other duty.
  role.health.duties = () =>
    !runner?.states().some(({ name, state }) => name === 'flush' && state === 'failing');
  role.onStop(() => candidacy.stop());
  role.onStop(async () => {
    if (!candidacy.leading) return;
    const flushed = flushWaiting(services).catch(errorReporter(log, 'the last flush'));
    await Promise.race([flushed, sleep(LAST_FLUSH_MS)]);
  });
});
