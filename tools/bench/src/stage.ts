import { once } from 'node:events';
import { startRedis } from '@restat/testing';
import { Redis } from 'ioredis';

/** A suite's own Redis, and the processes that it has started. */
export interface Stage {
  url: string;
  redis: Redis;
  /** Has a process stopped when the suite ends. */
  own<Process extends { stop(): Promise<void> }>(starting: Promise<Process>): Promise<Process>;
  /** The CPU time so far of Redis and the given processes. */
  cpuMs(...processes: { cpuMs(): Promise<number> }[]): Promise<number>;
}

/** No fault is expected in a benchmark, so one ends it. */
export function onError(error: unknown): never {
  console.error(error);
  process.exit(1);
}

/** A client that fails fast, as those of the apps do. */
export async function connect(url: string): Promise<Redis> {
  const redis = new Redis(url, {
    enableOfflineQueue: false,
    maxRetriesPerRequest: 0,
    socketTimeout: 3000,
  });
  await once(redis, 'ready');
  return redis;
}

export async function onStage<Result>(run: (stage: Stage) => Promise<Result>): Promise<Result> {
  const server = await startRedis();
  const redis = await connect(server.url);
  const owned: { stop(): Promise<void> }[] = [];
  try {
    return await run({
      url: server.url,
      redis,
      async own(starting) {
        const started = await starting;
        owned.push(started);
        return started;
      },
      async cpuMs(...processes) {
        const seconds = (await redis.info('cpu')).matchAll(/^used_cpu_(?:sys|user):([\d.]+)/gm);
        const times = await Promise.all(processes.map((one) => one.cpuMs()));
        for (const match of seconds) times.push(Number(match[1]) * 1000);
        return times.reduce((sum, ms) => sum + ms);
      },
    });
  } finally {
    await Promise.all(owned.map((one) => one.stop()));
    redis.disconnect();
    await server.stop();
  }
}
