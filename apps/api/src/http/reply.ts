import { createHash } from 'node:crypto';
import { gzipSync } from 'node:zlib';
import type { Request, Response } from 'express';
import { LRUCache } from 'lru-cache';

const COMPRESS_FROM_BYTES = 1024;

/** A JSON reply that can be sent many times, and is serialised, hashed and compressed once. */
export class Reply {
  readonly bytes: Buffer;
  #etag: string | undefined;
  #gzipped: Buffer | undefined;

  constructor(
    body: unknown,
    readonly status = 200,
  ) {
    this.bytes = Buffer.from(body === undefined ? '' : JSON.stringify(body));
  }

  send(request: Request, response: Response): void {
    if (this.bytes.length === 0) return void response.writeHead(this.status).end();
    let bytes = this.bytes;
    if (request.method === 'GET' || request.method === 'HEAD') {
      this.#etag ??= `W/"${createHash('sha1').update(bytes).digest('base64url')}"`;
      response.setHeader('ETag', this.#etag);
      response.setHeader('Cache-Control', request.headers.authorization ? 'no-store' : 'no-cache');
      if (bytes.length >= COMPRESS_FROM_BYTES) response.setHeader('Vary', 'Accept-Encoding');
      // Not `request.fresh`: fetch() adds Cache-Control: no-cache to a conditional request.
      if (request.headers['if-none-match']?.includes(this.#etag.slice(2)))
        return void response.writeHead(304).end();
      if (bytes.length >= COMPRESS_FROM_BYTES && request.acceptsEncodings('gzip')) {
        bytes = this.#gzipped ??= gzipSync(bytes);
        response.setHeader('Content-Encoding', 'gzip');
      }
    }
    response.writeHead(this.status, {
      'Content-Type': 'application/json; charset=utf-8',
      'Content-Length': bytes.length,
    });
    response.end(bytes);
  }
}

export const NO_CONTENT = new Reply(undefined, 204);

const CACHE_BYTES = 8 * 1024 * 1024;

export class ReplyCache {
  // A small Buffer keeps a whole slab of Node's pool alive.
  readonly #replies = new LRUCache<string, Reply>({
    maxSize: CACHE_BYTES,
    sizeCalculation: ({ bytes }) => bytes.length + 4096,
  });

  /** `key` must name everything that the body depends on. A null key is never cached. */
  of(key: string | null, body: () => unknown): Reply {
    let reply = key === null ? undefined : this.#replies.get(key);
    if (!reply) {
      reply = new Reply(body());
      if (key !== null) this.#replies.set(key, reply);
    }
    return reply;
  }
}
