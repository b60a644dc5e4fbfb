import type * as Library from '@discordjs/rest';
import type { Webhook } from './webhook.ts';

/** The parts of Discord's embed that posts use. */
export interface Embed {
  author: { name: string; url?: string };
  title: string;
  url?: string;
  description: string;
  color: number;
  footer?: { text: string };
  timestamp?: string;
}

/** No `fault` holds the webhook's token. */
export type Delivery =
  | { type: 'sent'; messageId: string | null }
  /** Discord's rate limit. */
  | { type: 'wait'; waitMs: number }
  /** Worth another try, later. */
  | { type: 'failed'; fault: string }
  /** The request went out and no reply came in time, so it has probably been posted. */
  | { type: 'unanswered'; fault: string }
  /** This message will never be taken; others may be. */
  | { type: 'refused'; fault: string }
  /** The webhook must not be used again. */
  | { type: 'dead'; fault: string };

/** Long, as a webhook cannot be asked whether it took a post whose reply we gave up on. */
export const DISCORD_TIMEOUT_MS = 30_000;

/** What the library adds to every wait that Discord names. */
const WAIT_MARGIN_MS = 50;

/** Discord's codes for an unknown channel, an unknown webhook and a wrong token. */
const DEAD_CODES = [10_003, 10_015, 50_027];
const UNKNOWN_MESSAGE = 10_008;
const THREAD_LOCKED = 160_005;

/** Sends to webhooks. It makes one request at most, and leaves waiting and retrying to the caller. */
export class Discord {
  #rest: Library.REST | undefined;

  constructor(
    private readonly discordUrl: string,
    private readonly timeoutMs = DISCORD_TIMEOUT_MS,
  ) {}

  /** Posts a message or, given the id of one that this webhook posted, replaces it. */
  async send(webhook: Webhook, embed: Embed, messageId?: string | null): Promise<Delivery> {
    // On first use, as it takes memory that a site without a webhook should not spend.
    const library = await import('@discordjs/rest');
    const { Patch, Post } = library.RequestMethod;
    this.#rest ??= createRest(library, this.discordUrl, this.timeoutMs);
    const [path, search] = webhook.split('?');
    const query = new URLSearchParams(search);
    // Otherwise Discord answers before it has saved the message, and hides a failure to.
    if (!messageId) query.set('wait', 'true');
    try {
      const message = (await this.#rest.request({
        method: messageId ? Patch : Post,
        fullRoute: `/webhooks/${path}${messageId ? `/messages/${messageId}` : ''}`,
        query,
        auth: false,
        body: { embeds: [embed], allowed_mentions: { parse: [] } },
      })) as { id?: string };
      return { type: 'sent', messageId: message.id ?? null };
    } catch (error) {
      return deliveryOf(library, error);
    }
  }
}

function createRest({ REST }: typeof Library, discordUrl: string, timeoutMs: number): Library.REST {
  return new REST({
    api: `${discordUrl}/api`,
    retries: 0,
    offset: WAIT_MARGIN_MS,
    rejectOnRateLimit: () => true,
    // The library's own timeout ends with the headers.
    makeRequest: (url, init) =>
      fetch(url, {
        ...(init as RequestInit),
        redirect: 'error',
        signal: AbortSignal.timeout(timeoutMs),
      }) as Promise<Library.ResponseLike>,
  });
}

/** The library's errors carry the URL, so none leaves this file. */
function deliveryOf(
  { DiscordAPIError, HTTPError, RateLimitError }: typeof Library,
  error: unknown,
): Delivery {
  if (error instanceof RateLimitError) {
    const waitMs = Math.max(error.retryAfter, error.timeToReset);
    if (waitMs > WAIT_MARGIN_MS) return { type: 'wait', waitMs };
    return { type: 'failed', fault: 'Discord answered 429: it is blocking this server for now' };
  }
  if (error instanceof HTTPError)
    return { type: 'failed', fault: `Discord answered ${error.status}` };
  if (error instanceof Error && error.name === 'TimeoutError')
    return { type: 'unanswered', fault: 'Discord did not answer in time' };
  if (!(error instanceof DiscordAPIError))
    return { type: 'failed', fault: 'Discord could not be reached' };

  const { status, code, rawError } = error;
  const reason = 'message' in rawError ? `: ${rawError.message}` : '';
  const fault = `Discord answered ${status}${reason}`;
  if (DEAD_CODES.includes(Number(code))) return { type: 'dead', fault };
  // Anything else may pass, such as a block of this address or a locked thread.
  const refused = code === UNKNOWN_MESSAGE || (status === 400 && code !== THREAD_LOCKED);
  return { type: refused && code !== undefined ? 'refused' : 'failed', fault };
}
