import { hash } from 'node:crypto';
import { gunzipSync, gzipSync } from 'node:zlib';
import type { Cache, Keeping } from '@restat/db';
import type { Request, Response } from 'express';

const COMPRESS_FROM_BYTES = 1024;

/** A reply that can be sent many times, and is serialised, hashed and compressed once. */
export class Reply {
  /** Gzipped, unless it is small. */
  readonly #packed: Buffer;
  readonly #isGzipped: boolean;
  readonly #type: string;
  #version: string | undefined;

  /** A Buffer for a body is a gzipped page. Anything else is sent as JSON. */
  constructor(
    body: unknown,
    readonly status = 200,
  ) {
    const isPage = Buffer.isBuffer(body);
    const bytes = isPage ? body : Buffer.from(body === undefined ? '' : JSON.stringify(body));
    this.#type = `${isPage ? 'text/html' : 'application/json'}; charset=utf-8`;
    this.#isGzipped = isPage || bytes.length >= COMPRESS_FROM_BYTES;
    const packed = this.#isGzipped && !isPage ? gzipSync(bytes) : bytes;
    // A copy of its own, since a small Buffer keeps a whole slab of memory alive.
    this.#packed = Buffer.from(new Uint8Array(packed).buffer);
  }

  get bytes(): Buffer {
    return this.#isGzipped ? gunzipSync(this.#packed) : this.#packed;
  }

  json<Body>(): Body {
    return JSON.parse(this.bytes.toString());
  }

  /** Changes whenever the body does. */
  get version(): string {
    return (this.#version ??= hash('sha1', this.#packed, 'base64url'));
  }

  /** In memory. */
  get size(): number {
    return this.#packed.length;
  }

  send(request: Request, response: Response): void {
    if (this.#packed.length === 0) return void response.writeHead(this.status).end();
    let gzip = false;
    if (request.method === 'GET' || request.method === 'HEAD') {
      response.setHeader('ETag', `W/"${this.version}"`);
      response.setHeader('Cache-Control', request.headers.authorization ? 'no-store' : 'no-cache');
      if (this.#isGzipped) response.appendHeader('Vary', 'Accept-Encoding');
      // Not `request.fresh`: fetch() adds Cache-Control: no-cache to a conditional request.
      if (request.headers['if-none-match']?.includes(`"${this.version}"`))
        return void response.writeHead(304).end();
      gzip = this.#isGzipped && Boolean(request.acceptsEncodings('gzip'));
      if (gzip) response.setHeader('Content-Encoding', 'gzip');
    }
    const bytes = gzip ? this.#packed : this.bytes;
    response.writeHead(this.status, {
      'Content-Type': this.#type,
      'Content-Length': bytes.length,
    });
    response.end(bytes);
  }
}

export const NO_CONTENT = new Reply(undefined, 204);

/** Keeps the reply with this body in the cache. `keptMs` is asked about the body. */
export async function keptReply<Body>(
  cache: Cache,
  name: unknown[],
  { version, keptMs = Infinity }: Pick<Keeping<Body>, 'version' | 'keptMs'>,
  body: () => Body | Promise<Body>,
): Promise<Reply> {
  let ms = 0;
  return cache.get<Reply>(
    name,
    { version, keptMs: () => ms, bytes: ({ size }) => size },
    async () => {
      const content = await body();
      ms = typeof keptMs === 'number' ? keptMs : keptMs(content);
      return new Reply(content);
    },
  );
}
