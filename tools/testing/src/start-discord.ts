import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { json } from 'node:stream/consumers';

interface Embed {
  title: string;
  description: string;
  url?: string;
  author: { name: string; url?: string };
  footer?: { text: string };
}

interface Body {
  embeds: Embed[];
  allowed_mentions?: { parse: string[] };
}

interface Answer {
  status: number;
  body?: object;
  headers?: Record<string, string>;
}

export interface TestWebhook {
  url: string;
  token: string;
  /** The channel as it is now, oldest first. */
  messages: (Body & { id: string })[];
  requests: { method: string; query: string; status: number; at: number }[];
  /** Answers for the next requests, which then post nothing. A promise posts, and holds the reply back. */
  script: (Answer | Promise<unknown>)[];
  deleted: boolean;
}

export interface TestDiscord {
  /** For DISCORD_URL. */
  url: string;
  /** It takes `limit` requests in each `windowMs`. */
  addWebhook(bucket?: { limit: number; windowMs: number }): TestWebhook;
  stop(): Promise<void>;
}

const ROUTE = /^\/api(?:\/v10)?\/webhooks\/(\d+)\/([\w-]+)(?:\/messages\/(\d+))?$/;

const failure = (status: number, code: number, message: string): Answer => ({
  status,
  body: { code, message },
});

/** Discord's webhooks on loopback, written from its reference. */
export async function startDiscord(): Promise<TestDiscord> {
  const webhooks = new Map<string, { webhook: TestWebhook; take: () => Answer }>();
  let snowflake = 10n ** 18n;

  function write({ messages }: TestWebhook, body: Body, messageId?: string): Answer {
    if (!isValid(body)) return failure(400, 50_035, 'Invalid Form Body');
    if (!messageId) messages.push({ ...body, id: String(snowflake++) });
    const message = messageId ? messages.find(({ id }) => id === messageId) : messages.at(-1);
    if (!message) return failure(404, 10_008, 'Unknown Message');
    return { status: 200, body: Object.assign(message, body) };
  }

  async function serve(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const { method = '', url = '' } = request;
    const [path = '', query = ''] = url.split('?');
    const [, id = '', token, messageId] = ROUTE.exec(path) ?? [];
    const body = (await json(request)) as Body;
    const { webhook, take } = webhooks.get(id) ?? {};
    const scripted = webhook?.script.shift();

    function answer(): Answer {
      if (!webhook || !take || webhook.deleted) return failure(404, 10_015, 'Unknown Webhook');
      if (token !== webhook.token) return failure(401, 50_027, 'Invalid Webhook Token');
      if (scripted && 'status' in scripted) return scripted;
      const taken = take();
      if (taken.status === 429) return taken;
      const written = write(webhook, body, messageId);
      const waited = messageId ?? query.includes('wait=true');
      return { ...(waited ? written : { status: 204 }), headers: taken.headers };
    }

    const { status, body: reply, headers } = answer();
    webhook?.requests.push({ method, query, status, at: Date.now() });
    await scripted;
    response.writeHead(status, {
      ...(reply && { 'content-type': 'application/json' }),
      ...headers,
    });
    response.end(reply && JSON.stringify(reply));
  }

  const server = createServer((request, response) => {
    serve(request, response).catch(() => response.destroy());
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;

  return {
    url,
    addWebhook({ limit, windowMs } = { limit: 5, windowMs: 2000 }) {
      const [id, token] = [String(snowflake++), randomBytes(51).toString('base64url')];
      const webhook: TestWebhook = {
        url: `${url}/api/webhooks/${id}/${token}`,
        token,
        messages: [],
        requests: [],
        script: [],
        deleted: false,
      };
      webhooks.set(id, { webhook, take: rateBucket(limit, windowMs) });
      return webhook;
    },
    async stop() {
      server.close().closeAllConnections();
      await once(server, 'close');
    },
  };
}

function isValid({ embeds }: Body): boolean {
  const texts = embeds.flatMap(({ title, description, author, footer }) => [
    { length: title.length, limit: 256 },
    { length: author.name.length, limit: 256 },
    { length: description.length, limit: 4096 },
    { length: footer?.text.length ?? 0, limit: 2048 },
  ]);
  const links = embeds.flatMap(({ url, author }) => [url ?? [], author.url ?? []].flat());
  return (
    embeds.length > 0 &&
    embeds.length <= 10 &&
    texts.every(({ length, limit }) => length <= limit) &&
    texts.reduce((sum, { length }) => sum + length, 0) <= 6000 &&
    links.every((link) => /^https?:\/\/[^/.]+\.[^/]/.test(link))
  );
}

function rateBucket(limit: number, windowMs: number): () => Answer {
  let [used, resetAt] = [0, 0];
  return () => {
    if (Date.now() >= resetAt) [used, resetAt] = [0, Date.now() + windowMs];
    const seconds = (resetAt - Date.now()) / 1000;
    const headers = {
      'x-ratelimit-limit': String(limit),
      'x-ratelimit-remaining': String(Math.max(0, limit - ++used)),
      'x-ratelimit-reset-after': String(seconds),
    };
    if (used <= limit) return { status: 200, headers };
    return {
      status: 429,
      headers: { ...headers, 'retry-after': String(Math.ceil(seconds)) },
      body: { message: 'You are being rate limited.', retry_after: seconds, global: false },
    };
  };
}
