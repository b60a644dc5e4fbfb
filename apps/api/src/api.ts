import { Documents, type Store } from '@restat/db';
import { FEATURES } from '@restat/features';
import { LiveSessions, Streamers } from '@restat/live';
import { Standings } from '@restat/players';
import { type Config, errorReporter, type Log, type Role } from '@restat/runtime';
import { Backlog, createServices, type Services } from '@restat/work';
import { Gauge, type Registry } from 'prom-client';
import { GroupViews } from './groups/group-views.ts';
import { ClientLimits } from './http/client-limits.ts';
import { Players } from './players/players.ts';

/** What the routes and sockets of one replica share. */
export interface Api {
  config: Config;
  log: Log;
  metrics: Registry;
  store: Store;
  services: Services;
  live: LiveSessions;
  streamers: Streamers;
  backlog: Backlog;
  players: Players;
  documents: Documents;
  standings: Standings;
  /** Leaves the documents and streamers as they are if Postgres is down. */
  refreshDocuments: () => Promise<void>;
  limits: ClientLimits;
  groupViews: GroupViews;
  /** Logs a store's fault that did not fail the request. */
  tolerate: (error: unknown) => void;
}

export function createApi(role: Pick<Role, 'config' | 'log' | 'metrics'>, store: Store): Api {
  const { config, log, metrics } = role;
  const services = createServices(role, store, FEATURES);
  const documents = new Documents(store.db);
  const streamers = new Streamers(store.db);
  const tolerate = errorReporter(log, 'a store call');
  new Gauge({
    name: 'restat_waiting_requests',
    help: 'Requests waiting for a renewal.',
    registers: [metrics],
    collect(): void {
      this.set(services.queue.waiterCount);
    },
  });
  const players = new Players(store, tolerate);
  const standings = new Standings(config.TIER_LINES, documents);
  return {
    config,
    log,
    metrics,
    store,
    services,
    live: new LiveSessions(store, config),
    streamers,
    backlog: new Backlog(services, tolerate),
    players,
    documents,
    standings,
    refreshDocuments: () =>
      Promise.all([documents.refresh(), streamers.refresh()]).then(() => {}, tolerate),
    limits: new ClientLimits(store.redis, config),
    groupViews: new GroupViews({ store, standings }),
    tolerate,
  };
}
