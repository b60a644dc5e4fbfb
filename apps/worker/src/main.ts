import { openStore, STORE_SETTINGS } from '@restat/db';
import { Transport } from '@restat/eternal-return';
import { FEATURES } from '@restat/features';
import { errorReporter, isAdvancing, runRole } from '@restat/runtime';
import { Backlog, createServices, OutageWatch } from '@restat/work';
import { createJobHandler } from './job-handler.ts';

/** A job is claimed only with a slot of the budget, so this only has to cover the calls in flight. */
const CONCURRENCY = 64;
const DRAIN_MS = 5000;

await runRole('worker', [...STORE_SETTINGS, 'ER_API_URL'], async (role) => {
  const { config, log } = role;
  const store = await openStore(role, { redisSilenceMs: 3000, postgresSilenceMs: 10_000 });
  const services = createServices(role, store, FEATURES);
  const backlog = new Backlog(services, errorReporter(log, 'measuring the backlog'));
  const outages = new OutageWatch(services, errorReporter(log, "following the game's health"));
  const transport = new Transport(config.ER_API_TIMEOUT_SECONDS * 1000);
  const worker = services.queue.work({
    handler: createJobHandler(services, transport),
    concurrency: CONCURRENCY,
    canClaim: () => backlog.servedLanes.filter((lane) => outages.serves(lane)),
    onError: errorReporter(log, 'working the queue'),
  });
  role.health.queue = () => isAdvancing(worker);
  role.onStop(() => Promise.all([worker.stop(DRAIN_MS), backlog.stop(), outages.stop()]));
});
