import { fileURLToPath } from 'node:url';
import { openStore, STORE_SETTINGS } from '@restat/db';
import { errorReporter, every, listen, runRole } from '@restat/runtime';
import { createApi } from './api.ts';
import { createApp } from './app.ts';
import { createHttpServer } from './http/server.ts';
import { attachSockets } from './sockets/socket-server.ts';

const DOCUMENTS_EVERY_MS = 30_000;

await runRole('api', STORE_SETTINGS, async (role) => {
  const { config, log } = role;
  // Short enough to answer within 2 s when Redis goes silent.
  const store = await openStore(role, {
    redisSilenceMs: 1500,
    postgresSilenceMs: 3000,
    startsWithoutRedis: true,
  });
  const api = createApi(role, store);
  const { queue } = api.services;
  const { server, drain } = createHttpServer(
    createApp(api, fileURLToPath(new URL('web', import.meta.url))),
    config,
  );
  const { watches, close: closeSockets } = attachSockets(server, api);

  let seasonId: number | null = null;
  async function refreshDocuments(): Promise<void> {
    await api.refreshDocuments();
    // A reset changes what every open overlay shows.
    if (seasonId !== api.standings.currentSeasonId) watches.pokeAll();
    seasonId = api.standings.currentSeasonId;
  }

  const onError = errorReporter(log, 'listening to Redis');
  const onResubscribe = (): void => watches.pokeAll();
  await queue.listen({ onOutcome: (id) => watches.poke(id), onResubscribe, onError });
  await store.events.subscribe({
    onMessage: (event) =>
      'documents' in event
        ? void refreshDocuments()
        : watches.poke('jobId' in event ? event.jobId : String(event.playerId)),
    onResubscribe,
    onError,
  });
  await refreshDocuments();
  every(DOCUMENTS_EVERY_MS, refreshDocuments, onError);

  role.health.redis = () => store.redis.status === 'ready';
  role.onStop(async () => {
    closeSockets();
    await drain(() => queue.close());
  });
  return { port: await listen(server, config.HOST, config.PORT, 'PORT') };
});
