import { openStore, STORE_SETTINGS } from '@restat/db';
import { FEATURES } from '@restat/features';
import { isAdvancing, runRole } from '@restat/runtime';
import { createServices, startWorker } from '@restat/work';

await runRole('worker', [...STORE_SETTINGS, 'ER_API_URL'], async (role) => {
  const store = await openStore(role, { redisSilenceMs: 3000, postgresSilenceMs: 10_000 });
  const worker = startWorker(createServices(role, store, FEATURES));
  role.health.queue = () => isAdvancing(worker);
  role.onStop(() => worker.stop());
});
