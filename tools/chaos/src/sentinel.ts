import { rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { spawnServer } from '@restat/local-servers';
import {
  findProgram,
  freePort,
  startRedis,
  temporaryFolder,
  type TestServer,
} from '@restat/testing';
import { Redis } from 'ioredis';
import { eventually } from './patience.ts';

const NAME = 'restat';

/** Between faults, so that a busy machine causes no failover that the audit does not know of. */
const NEVER_DOWN_MS = 600_000;

export interface Member extends TestServer {
  client: Redis;
}

export interface SentinelGroup {
  address: string;
  members: Member[];
  master(): Promise<Member>;
  /** Without an argument, Sentinel goes back to suspecting nobody. */
  setDownAfter(ms?: number): Promise<unknown>;
  orderFailover(): Promise<unknown>;
  /** Makes the other member follow the master, and waits until Sentinel could promote it. */
  replica(): Promise<Member>;
  stop(): Promise<void>;
}

function connect(port: number): Redis {
  return new Redis(port, '127.0.0.1', { retryStrategy: () => 100 }).on('error', () => {});
}

/** A master, a replica and a real Sentinel that watches them. */
export async function startSentinelGroup(): Promise<SentinelGroup> {
  const args = ['--repl-diskless-sync-delay', '0'];
  const servers = await Promise.all([startRedis({ args }), startRedis({ args })]);
  const members = servers.map((server) => Object.assign(server, { client: connect(server.port) }));
  const [first, second] = members as [Member, Member];
  await second.client.replicaof('127.0.0.1', first.port);
  // Sentinel learns of replicas from the master, at its start and then only every ten seconds.
  await eventually('the replica follows', async () =>
    (await first.client.info('replication')).includes('state=online'),
  );

  const [folder, port] = await Promise.all([temporaryFolder('sentinel'), freePort()]);
  const settings = [
    'bind 127.0.0.1',
    `port ${port}`,
    `sentinel monitor ${NAME} 127.0.0.1 ${first.port} 1`,
    `sentinel down-after-milliseconds ${NAME} ${NEVER_DOWN_MS}`,
    `sentinel failover-timeout ${NAME} 5000`,
  ];
  await writeFile(join(folder, 'sentinel.conf'), `${settings.join('\n')}\n`);
  const server = spawnServer({
    ...(await findProgram('redis-server')),
    name: 'Sentinel',
    args: [join(folder, 'sentinel.conf'), '--sentinel'],
    cwd: folder,
    readyLine: /\+monitor master/,
    stopSignal: 'SIGTERM',
  });
  await server.ready;
  const sentinel = connect(port);
  const ask = (...words: (string | number)[]): Promise<unknown> =>
    sentinel.call('SENTINEL', ...words);

  async function master(): Promise<Member> {
    const [, masterPort] = (await ask('GET-MASTER-ADDR-BY-NAME', NAME)) as string[];
    return first.port === Number(masterPort) ? first : second;
  }

  return {
    address: `127.0.0.1:${port}`,
    members,
    master,
    setDownAfter: (ms = NEVER_DOWN_MS) => ask('SET', NAME, 'down-after-milliseconds', ms),
    orderFailover: () => eventually('Sentinel takes the order', () => ask('FAILOVER', NAME)),
    async replica() {
      const leader = await master();
      const other = leader === first ? second : first;
      await other.client.replicaof('127.0.0.1', leader.port);
      await eventually(
        'the replica is in step',
        async () =>
          (await other.client.info('replication')).includes('master_link_status:up') &&
          /"flags"[,:]"slave"/.test(JSON.stringify(await ask('REPLICAS', NAME))),
      );
      return other;
    },
    async stop() {
      for (const client of [sentinel, first.client, second.client]) client.disconnect();
      await Promise.all([server.stop(), first.stop(), second.stop()]);
      await rm(folder, { recursive: true, force: true });
    },
  };
}
