import { setTimeout as sleep } from 'node:timers/promises';
import { playerPath } from '@restat/e2e';
import { jobId } from '@restat/work';
import { io } from 'socket.io-client';
import { Client } from 'undici';
import { atMost, interleave, percentile, type Sample, type Suite } from '../suite.ts';
import {
  type Flood,
  httpRequest,
  loopbackAddress,
  SOCKET_REQUEST,
  socketMessage,
  startFlooder,
} from './flooder.ts';
import { onProduct, type Product } from './product.ts';
import { elapsedMs, residentMb } from './usage.ts';

const VISITS = 10;
const VISIT_EVERY_MS = 300;
/** A visitor who has waited this long counts as turned away. */
const PATIENCE_MS = 5000;
const MAX_SOCKETS = 200;

/** No cache holds it, so each read goes to Redis and to Postgres. */
const READ_PATH = playerPath('Target', '/sessions');
const READ = httpRequest(`GET ${READ_PATH} HTTP/1.1`);
const CLICK = httpRequest(`POST ${playerPath('Target', '/renew')} HTTP/1.1`);

const FLOODS: Record<string, Flood> = {
  'no flood': { clients: 1, connections: 0 },
  'one client reads': { clients: 1, connections: 400, request: READ },
  'one client pipelines': { clients: 1, connections: 1, stream: READ },
  'one client clicks': { clients: 1, connections: 400, request: CLICK },
  '200 clients read': { clients: 200, connections: 400, request: READ },
  'one client holds connections': {
    clients: 1,
    connections: MAX_SOCKETS + 11_000,
    opening: httpRequest('GET /healthz HTTP/1.1'),
  },
  'one client holds sockets': { clients: 1, connections: 400, opening: SOCKET_REQUEST },
  'one client sends messages': {
    clients: 1,
    connections: 50,
    opening: SOCKET_REQUEST,
    request: socketMessage('40'),
    stream: socketMessage('42["watchPlayer",{"nickname":"Target"}]'),
  },
};

let visitors = 0;

/** A new visitor reads, clicks Renew and opens a socket. What is refused takes for ever. */
async function visit({ url, sim }: Product): Promise<Sample> {
  const localAddress = loopbackAddress(2, visitors++);
  const { nickname } = sim.addPlayer(`Visitor${visitors}`, { games: 1 });
  async function call(method: 'GET' | 'POST', path: string): Promise<void> {
    const client = new Client(url, { localAddress });
    const { statusCode } = await client.request({ method, path }).finally(() => client.destroy());
    if (statusCode !== 200) throw new Error(`${path} gave ${statusCode}`);
  }
  const socket = io(url, { transports: ['websocket'], forceNew: true, reconnection: false });
  const timed = (run: () => Promise<unknown>): Promise<number> =>
    Promise.race([elapsedMs(run).catch(() => Infinity), sleep(PATIENCE_MS, Infinity)]);
  const [read, click, connect] = await Promise.all([
    timed(() => call('GET', READ_PATH)),
    timed(() => call('POST', playerPath(nickname, '/renew'))),
    timed(
      () => new Promise<void>((done, fail) => socket.on('connect', done).on('connect_error', fail)),
    ),
  ]);
  socket.close();
  return { read, click, connect };
}

/** Each flood meets an API of its own, so that none inherits a backlog. */
async function measure(product: Product, flood: Flood): Promise<Sample> {
  const api = await product.start('api');
  const site = { ...product, url: api.url };
  const flooder = await startFlooder({ port: Number(new URL(api.url).port), flood });
  try {
    // This one is accepted after the flood's connections, so they are all in place.
    await visit(site);
    await flooder.call('begin');
    const visits = await Promise.all(
      Array.from({ length: VISITS }, (_, index) =>
        sleep(1000 + index * VISIT_EVERY_MS).then(() => visit(site)),
      ),
    );
    const times = (step: string): number[] => visits.map((one) => one[step] ?? Infinity);
    const p50 = (step: string): number =>
      percentile(
        times(step).map((ms) => Math.min(ms, PATIENCE_MS)),
        0.5,
      );
    const lost = (step: string): number => times(step).filter((ms) => ms === Infinity).length;
    return {
      'read p50 ms': p50('read'),
      'click p50 ms': p50('click'),
      'reads lost': lost('read'),
      'clicks lost': lost('click'),
      'sockets lost': lost('connect'),
      'API MB': residentMb(api.pid),
      'flood served': await flooder.call('served'),
    };
  } finally {
    await flooder.stop();
    await api.kill();
  }
}

export const flood: Suite = {
  name: 'flood',
  description: `the reads, clicks and sockets of ${VISITS} visitors, while others flood the API`,
  run: ({ rounds }) =>
    onProduct(
      {
        roles: ['worker', 'scheduler'],
        env: { CLIENT_RENEWS_PER_MINUTE: undefined, MAX_SOCKETS: String(MAX_SOCKETS) },
      },
      async (product) => {
        product.sim.addPlayer('Target', { games: 10 });
        await product.services.queue.push(jobId('lookup', 'Target'), {
          lane: 'import',
        });
        await product.flushed();
        const figures = await interleave(Object.keys(FLOODS), rounds, (name) =>
          measure(product, FLOODS[name]!),
        );
        const lost = figures.filter(({ metric }) => metric === 'clicks lost').map(({ max }) => max);
        return { figures, targets: [atMost(0, 'clicks lost in any flood', Math.max(...lost))] };
      },
    ),
};
