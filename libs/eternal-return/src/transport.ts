import { promisify } from 'node:util';
import { gunzip } from 'node:zlib';
import { Agent } from 'undici';
import { UpstreamError } from './upstream-error.ts';

export interface Reply {
  status: number;
  retryAfter: string | undefined;
  body: Buffer;
}

/** The largest real replies are translation files of 3 MB. */
export const MAX_REPLY_BYTES = 8 * 1024 * 1024;

const unzip = promisify(gunzip);

/** GET with a deadline for the whole reply and a cap on its size. Follows no redirect. */
export class Transport {
  readonly #agent = new Agent({ maxResponseSize: MAX_REPLY_BYTES });

  constructor(private readonly timeoutMs: number) {}

  async get(url: URL, headers: Record<string, string>): Promise<Reply> {
    const deadline = new AbortController();
    const timer = setTimeout(
      () => deadline.abort(new Error(`no reply in ${this.timeoutMs} ms`)),
      this.timeoutMs,
    );
    try {
      const response = await this.#agent.request({
        method: 'GET',
        origin: url.origin,
        path: url.pathname + url.search,
        headers: { ...headers, 'accept-encoding': 'gzip' },
        signal: deadline.signal,
      });
      const body = Buffer.from(await response.body.arrayBuffer());
      const zipped = response.headers['content-encoding'] === 'gzip';
      return {
        status: response.statusCode,
        retryAfter: response.headers['retry-after']?.toString(),
        body: zipped ? await unzip(body, { maxOutputLength: MAX_REPLY_BYTES }) : body,
      };
    } catch (error) {
      const { message, code } = error as NodeJS.ErrnoException;
      throw new UpstreamError('down', message || (code ?? 'no connection'));
    } finally {
      clearTimeout(timer);
    }
  }

  close(): Promise<void> {
    return this.#agent.destroy();
  }
}
