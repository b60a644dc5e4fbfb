import { once } from 'node:events';
import { Redis } from 'ioredis';
import { afterAll, afterEach, beforeAll, beforeEach, expect } from 'vitest';

interface Server {
  port: number;
  stop(): Promise<void>;
}

export interface RedisFixture<S> {
  server: S;
  redis: Redis;
  /** What `onError` was given during this test. */
  errors: unknown[];
  onError(error: unknown): void;
  /** Another client, which fails fast as those of the apps do. It is closed after the test. */
  connect(port?: number): Promise<Redis>;
  /** Runs after the test, latest first. */
  defer(cleanUp: () => unknown): void;
  /** Makes Redis refuse whatever needs more memory, until the test ends. */
  exhaustMemory(): Promise<void>;
}

/** One Redis for a test file, emptied before each test. */
export function useRedis<S extends Server>(start: () => Promise<S>): RedisFixture<S> {
  const cleanUps: (() => unknown)[] = [];
  const fixture = {
    errors: [] as unknown[],
    onError: (error) => void fixture.errors.push(error),
    defer: (cleanUp) => void cleanUps.push(cleanUp),
    async connect(port) {
      const redis = new Redis(port ?? fixture.server.port, '127.0.0.1', {
        enableOfflineQueue: false,
        maxRetriesPerRequest: 0,
        socketTimeout: 3000,
        retryStrategy: () => 20,
      });
      redis.on('error', fixture.onError);
      fixture.defer(() => redis.disconnect());
      await once(redis, 'ready');
      return redis;
    },
    async exhaustMemory() {
      await fixture.redis.config('SET', 'maxmemory', '1');
      fixture.defer(() => fixture.redis.config('SET', 'maxmemory', '0'));
      await expect(fixture.redis.set('probe', '1')).rejects.toThrow('OOM');
    },
  } as RedisFixture<S>;

  beforeAll(async () => {
    fixture.server = await start();
  });
  beforeEach(async () => {
    fixture.errors.length = 0;
    fixture.redis = await fixture.connect();
    await fixture.redis.flushall();
  });
  afterEach(async () => {
    for (const cleanUp of cleanUps.splice(0).reverse()) await cleanUp();
  });
  afterAll(() => fixture.server.stop());
  return fixture;
}

export function eventually<Value>(read: () => Value): ReturnType<typeof expect.poll<Value>> {
  return expect.poll(read, { timeout: 15_000, interval: 10 });
}

/** A promise that the test resolves. */
export function gate(): { opened: Promise<void>; open(): void } {
  let open = (): void => {};
  const opened = new Promise<void>((resolve) => (open = resolve));
  return { opened, open };
}
