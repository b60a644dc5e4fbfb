import { startDiscord } from '@restat/testing';
import { afterAll, expect, test } from 'vitest';
import { Discord } from './discord.ts';
import { readWebhook } from './webhook.ts';

const server = await startDiscord();
afterAll(() => server.stop());

const embed = { author: { name: 'Owls' }, title: 'Title', description: 'Text', color: 0 };

function channel(bucket, query = '', timeoutMs = undefined) {
  const webhook = server.addWebhook(bucket);
  const discord = new Discord(server.url, timeoutMs);
  const stored = readWebhook(webhook.url + query, server.url);
  return { webhook, send: (...rest) => discord.send(stored, embed, ...rest) };
}

test.each([
  ['/api/webhooks/12/a-B_c', '12/a-B_c'],
  ['/api/v10/webhooks/12/abc/ \u200b\n', '12/abc'],
  ['/api/webhooks/12/abc?wait=true&thread_id=34', '12/abc?thread_id=34'],
  ['.example/api/webhooks/12/abc', null],
  ['@other.example/api/webhooks/12/abc', null],
  ['/api/webhooks/12/abc/../../../users', null],
  ['/api/webhooks/12/abc/slack', null],
  ['/api/webhooks/12', null],
  ['/channels/12/34', null],
])('reads DISCORD_URL + %j as %j', (rest, stored) => {
  expect(readWebhook(`https://discord.example${rest}`, 'https://discord.example')).toBe(stored);
});

test.each([
  ['https://discord.com', '12/abc'],
  ['https://discordapp.com', '12/abc'],
  ['https://ptb.discord.com', '12/abc'],
  ['https://canary.discordapp.com', '12/abc'],
  ['https://discord.com.example', null],
  ['https://discord.com@other.example', null],
  ['https://notdiscord.com', null],
])('reads a webhook at %s as %j, and keeps no host', (origin, stored) => {
  expect(readWebhook(`${origin}/api/webhooks/12/abc`, server.url)).toBe(stored);
});

test('tells a reply that never came from a failure to send', async () => {
  const { webhook, send } = channel(undefined, '', 200);
  webhook.script.push(new Promise(() => {}));
  expect((await send()).type).toBe('unanswered');
});

test('posts into a thread, pinging nobody, and edits that message', async () => {
  const { webhook, send } = channel(undefined, '?thread_id=7');
  const { messageId } = await send();
  expect(await send(messageId)).toEqual({ type: 'sent', messageId });
  expect(webhook.messages).toEqual([
    { id: messageId, embeds: [embed], allowed_mentions: { parse: [] } },
  ]);
  expect(webhook.requests.map(({ method, query }) => `${method} ${query}`)).toEqual([
    'POST thread_id=7&wait=true',
    'PATCH thread_id=7',
  ]);
  expect((await send('1')).type).toBe('refused');
});

test('asks nothing of a bucket that is used up', async () => {
  const { webhook, send } = channel({ limit: 1, windowMs: 60_000 });
  await send();
  expect((await send()).waitMs).toBeGreaterThan(30_000);
  expect(webhook.requests).toHaveLength(1);
});

test.each([
  [
    { status: 429, headers: { 'retry-after': '65' } },
    { type: 'wait', waitMs: 65_050 },
  ],
  [{ status: 404, body: { code: 10_015, message: 'Unknown Webhook' } }, { type: 'dead' }],
  [{ status: 401, body: { code: 50_027, message: 'Invalid Webhook Token' } }, { type: 'dead' }],
  [{ status: 400, body: { code: 50_035, message: 'Invalid Form Body' } }, { type: 'refused' }],
  [{ status: 429 }, { type: 'failed' }],
  [{ status: 429, body: { code: 0, message: 'You are being blocked' } }, { type: 'failed' }],
  [{ status: 429, headers: { 'retry-after': '0' } }, { type: 'failed' }],
  [{ status: 403, body: { code: 40_333, message: 'internal network error' } }, { type: 'failed' }],
  [{ status: 403, body: { code: 160_005, message: 'Thread is locked' } }, { type: 'failed' }],
  [{ status: 403 }, { type: 'failed' }],
  [{ status: 404 }, { type: 'failed' }],
  [{ status: 502 }, { type: 'failed' }],
  [{ status: 307, headers: { location: '/api/elsewhere' } }, { type: 'failed' }],
])('takes %j for %j, in one request', async (answer, expected) => {
  const { webhook, send } = channel();
  webhook.script.push(answer);
  const delivery = await send();
  expect(delivery).toMatchObject(expected);
  expect(JSON.stringify(delivery)).not.toContain(webhook.token);
  expect(webhook.requests).toHaveLength(1);
});
