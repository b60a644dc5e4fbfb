import { promisify } from 'node:util';
import { gunzip } from 'node:zlib';
import { Agent, request } from 'undici';
import { UpstreamError } from './upstream-error.ts';

export interface Reply {
  status: number;
  retryAfter: string | undefined;
  body: Buffer;
}

/** The largest real replies are the files of names, which are 4 MB and grow by about 1 MB a year. */
const MAX_REPLY_BYTES = 16 * 1024 * 1024;

/** A download that keeps arriving may take this many timeouts: by default 10 minutes, or 7 kB/s. */
const TIMEOUTS_A_DOWNLOAD = 60;

const USER_AGENT = 'Restat (self-hosted match history)';

const unzip = promisify(gunzip);

/** A `download` is large, so a slow line may need longer for it than any call is given. */
export type ReplySize = 'call' | 'download';

/** GET with a deadline for the whole reply and a cap on its size. Follows no redirect. */
export class Transport {
  readonly #agent: Agent;

  constructor(private readonly timeoutMs: number) {
    this.#agent = new Agent({
      maxResponseSize: MAX_REPLY_BYTES,
      // A request's signal does not cut short the wait for a connection.
      connectTimeout: timeoutMs,
      // These two measure silence, so a download that stalls fails as soon as a call would.
      headersTimeout: timeoutMs,
      bodyTimeout: timeoutMs,
    });
  }

  async get(url: URL, headers: Record<string, string>, size: ReplySize = 'call'): Promise<Reply> {
    const deadlineMs = this.timeoutMs * (size === 'download' ? TIMEOUTS_A_DOWNLOAD : 1);
    const signal = AbortSignal.timeout(deadlineMs);
    try {
      const response = await request(url, {
        dispatcher: this.#agent,
        signal,
        headers: { ...headers, 'accept-encoding': 'gzip', 'user-agent': USER_AGENT },
      });
      const body = Buffer.from(await response.body.arrayBuffer());
      const zipped = response.headers['content-encoding'] === 'gzip';
      return {
        status: response.statusCode,
        retryAfter: response.headers['retry-after']?.toString(),
        body: zipped ? await unzip(body, { maxOutputLength: MAX_REPLY_BYTES }) : body,
      };
    } catch (error) {
      if (signal.aborted) throw new UpstreamError('down', `no reply in ${deadlineMs} ms`);
      const { message, code } = error as NodeJS.ErrnoException;
      if (code?.match(/^UND_ERR_\w+_TIMEOUT$/))
        throw new UpstreamError('down', `no reply in ${this.timeoutMs} ms`);
      throw new UpstreamError('down', message || (code ?? 'no connection'));
    }
  }

  close(): Promise<void> {
    return this.#agent.destroy();
  }
}
