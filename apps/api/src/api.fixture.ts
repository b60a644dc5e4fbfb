import { FEATURES } from '@restat/features';
import { tallyQueued } from '@restat/figures';
import { flushBatch } from '@restat/renewals';
import { listen, silentRole } from '@restat/runtime';
import type { PlayerOptions, SimPlayer } from '@restat/simulator';
import { repositoryPath } from '@restat/testing';
import { startServices, type TestOptions, type TestServices } from '@restat/work/fixture';
import { afterAll, beforeAll } from 'vitest';
import { createApi } from './api.ts';
import { createApp } from './app.ts';
import { createHttpServer } from './http/server.ts';

/** The API and a worker in the test's own process. No duty runs, so games wait until `flush`. */
export interface TestApi extends TestServices {
  url: string;
  /** These resolve to the body of the reply, be it a problem. */
  get(path: string): Promise<any>;
  post(path: string): Promise<any>;
  /** Until no job waits or runs, and the API has the documents that they wrote. */
  settle(): Promise<void>;
  /** Settles, and then brings Postgres and every rollup up to date. */
  flush(): Promise<void>;
  /** Runs a job, and settles. */
  run(jobId: string): Promise<void>;
  /** Renews each in turn, and flushes. */
  renew(...players: { nickname: string }[]): Promise<void>;
  /** Adds a player to the game, and renews them. */
  addStored(nickname: string, options?: PlayerOptions): Promise<SimPlayer>;
}

export function playerPath(nickname: string, rest = ''): string {
  return `/api/players/${encodeURIComponent(nickname)}${rest}`;
}

async function startApi({ env, simulator }: TestOptions = {}): Promise<TestApi> {
  const services = await startServices(FEATURES, {
    env: { CLIENT_RENEWS_PER_MINUTE: '0', CENSUS: 'off', ...env },
    simulator,
  });
  const { config, store, queue, sim } = services;
  const api = createApi(silentRole(config), store);
  // Pages need the built site, so they are tested end to end.
  const { server } = createHttpServer(createApp(api, repositoryPath('dist/web')), config);
  const url = `http://127.0.0.1:${await listen(server, '127.0.0.1', 0, 'PORT')}`;
  const onError = api.tolerate;
  await api.services.queue.listen({ onError });
  const events = await store.events.subscribe({
    onMessage: (event) => 'documents' in event && void api.refreshDocuments(),
    onError,
  });
  services.startWorker();

  async function call(method: string, path: string): Promise<unknown> {
    const response = await fetch(url + path, { method });
    const isJson = response.headers.get('content-type')?.includes('json');
    return isJson ? response.json() : response.text();
  }

  const site: TestApi = {
    ...services,
    url,
    get: (path) => call('GET', path),
    post: (path) => call('POST', path),
    async settle() {
      await services.idle();
      await api.refreshDocuments();
    },
    async flush() {
      await site.settle();
      while ((await flushBatch(services)).entries > 0);
      while (await tallyQueued(store.db));
    },
    async run(jobId) {
      await queue.push(jobId, { lane: 'import' });
      await site.settle();
    },
    async renew(...players) {
      for (const { nickname } of players) await site.post(playerPath(nickname, '/renew'));
      await site.flush();
    },
    async addStored(nickname, options) {
      const player = sim.addPlayer(nickname, options);
      await site.renew(player);
      return player;
    },
    async stop() {
      server.close().closeAllConnections();
      events.close();
      api.services.queue.close();
      await services.stop();
    },
  };
  return site;
}

/** One for all tests of a file. It is empty until they begin. */
export function sharedApi(options?: TestOptions): TestApi {
  const site = {} as TestApi;
  beforeAll(async () => void Object.assign(site, await startApi(options)));
  afterAll(() => site.stop());
  return site;
}
