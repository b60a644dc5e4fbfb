import { promisify } from 'node:util';
import { gunzip } from 'node:zlib';
import { Agent, type Dispatcher } from 'undici';
import { UpstreamError } from './upstream-error.ts';

export interface Reply {
  status: number;
  retryAfter: string | undefined;
  body: Buffer;
}

interface Response {
  status: number;
  headers: Record<string, string | string[] | undefined>;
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
    try {
      const response = await this.#fetch(url, { ...headers, 'accept-encoding': 'gzip' });
      const { body } = response;
      const zipped = response.headers['content-encoding'] === 'gzip';
      return {
        status: response.status,
        retryAfter: response.headers['retry-after']?.toString(),
        body: zipped ? await unzip(body, { maxOutputLength: MAX_REPLY_BYTES }) : body,
      };
    } catch (error) {
      const { message, code } = error as NodeJS.ErrnoException;
      throw new UpstreamError('down', message || (code ?? 'no connection'));
    }
  }

  /** With `dispatch`, as `request` would add a stream and an AbortSignal to every call. */
  #fetch(url: URL, headers: Record<string, string>): Promise<Response> {
    let timer: NodeJS.Timeout;
    return new Promise<Response>((resolve, reject) => {
      const chunks: Buffer[] = [];
      let head: Omit<Response, 'body'>;
      let call: Dispatcher.DispatchController | undefined;
      let late: Error | undefined;
      timer = setTimeout(() => {
        reject((late = new Error(`no reply in ${this.timeoutMs} ms`)));
        call?.abort(late);
      }, this.timeoutMs);
      this.#agent.dispatch(
        { method: 'GET', origin: url.origin, path: url.pathname + url.search, headers },
        {
          onRequestStart: (started) => (late ? started.abort(late) : (call = started)),
          onResponseStart: (_call, status, headers) => (head = { status, headers }),
          onResponseData: (_call, chunk) => chunks.push(chunk),
          onResponseEnd: () => resolve({ ...head, body: Buffer.concat(chunks) }),
          onResponseError: (_call, error) => reject(error),
        },
      );
    }).finally(() => clearTimeout(timer));
  }

  close(): Promise<void> {
    return this.#agent.destroy();
  }
}
