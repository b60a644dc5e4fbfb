import { startProxy, startRedis } from '@restat/testing';
import { expect, test } from 'vitest';
import { Channel, exec } from './index.ts';
import { eventually, useRedis } from './redis.fixture.ts';

const t = useRedis(startRedis);

async function listen(redis) {
  const heard = { messages: [] as unknown[], resubscribes: 0 };
  const subscription = await new Channel(redis, 'news').subscribe({
    onMessage: (message) => heard.messages.push(message),
    onResubscribe: () => heard.resubscribes++,
    onError: t.onError,
  });
  t.defer(() => subscription.close());
  return heard;
}

test('delivers what is published, alone or in a transaction, and reports what is not JSON', async () => {
  const heard = await listen(t.redis);
  const channel = new Channel(t.redis, 'news');
  await t.redis.publish('news', '{');
  await channel.publish({ n: 1 });
  const multi = t.redis.multi();
  channel.queuePublish(multi, '둘');
  await exec(multi);
  await eventually(() => heard).toEqual({ messages: [{ n: 1 }, '둘'], resubscribes: 0 });
  expect(t.errors).toEqual([expect.any(SyntaxError)]);
});

test("does not hear another database's messages", async () => {
  const heard = await listen(t.redis);
  const other = t.redis.duplicate({ db: 3, enableOfflineQueue: true });
  t.defer(() => other.disconnect());
  await new Channel(other, 'news').publish('theirs');
  await new Channel(t.redis, 'news').publish('ours');
  await eventually(() => heard.messages).toEqual(['ours']);
});

test('starts while Redis is away, and notices a connection that goes silent', async () => {
  const proxy = await startProxy(t.server.port);
  t.defer(proxy.close);
  const redis = await t.connect(proxy.port);
  await proxy.cut();
  const heard = await listen(redis);
  await proxy.restore();
  await eventually(() => heard.resubscribes).toBe(1);

  proxy.silence();
  await eventually(() => heard.resubscribes).toBe(2);
  await new Channel(t.redis, 'news').publish('again');
  await eventually(() => heard.messages).toEqual(['again']);
});
