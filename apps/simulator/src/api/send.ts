import type { ServerResponse } from 'node:http';
import { pipeline, Readable } from 'node:stream';
import { gzipSync } from 'node:zlib';
import type { Behaviour } from '../behaviour.ts';
import type { Fault } from './interference.ts';
import { failure, forbidden, throttled, type Reply } from './reply.ts';

const JSON_TYPE = { 'content-type': 'application/json' };
const HUGE_MEGABYTES = 256;

const OUTAGE_PAGE: Reply = {
  status: 502,
  headers: { 'content-type': 'text/html' },
  body: '<html><head><title>502 Bad Gateway</title></head><body><h1>Bad Gateway</h1></body></html>',
};

function writeHead(response: ServerResponse, { status, headers }: Reply, bytes: number): void {
  response.writeHead(status, { ...JSON_TYPE, ...headers, 'content-length': bytes });
}

export function send(response: ServerResponse, reply: Reply, behaviour: Behaviour): void {
  let body: Reply['body'] | Buffer = reply.body;
  if (behaviour.gzip && response.req.headers['accept-encoding']?.includes('gzip')) {
    body = gzipSync(Buffer.from(body, 'latin1'), { level: 1 });
    response.setHeader('content-encoding', 'gzip');
  }
  writeHead(response, reply, body.length);
  response.end(body, 'latin1');
}

/** Valid JSON of no announced length. */
function* hugeBody(): Generator<string | Buffer> {
  const megabyte = Buffer.alloc(2 ** 20, 'x');
  yield '{"code": 200, "message": "Success", "padding": "';
  for (let sent = 0; sent < HUGE_MEGABYTES; sent++) yield megabyte;
  yield '"}';
}

export function sendFault(
  response: ServerResponse,
  fault: Fault,
  answer: () => Reply,
  behaviour: Behaviour,
): void {
  switch (fault) {
    case 'http500':
      return send(response, failure(500, 'Internal Server Error', 500), behaviour);
    case 'html':
      return send(response, OUTAGE_PAGE, behaviour);
    case 'throttle':
      return send(response, throttled(behaviour), behaviour);
    case 'forbidden':
      return send(response, forbidden(behaviour), behaviour);
    case 'hang':
      return;
    case 'reset':
      response.socket?.resetAndDestroy();
      return;
    case 'halfBody': {
      const reply = answer();
      writeHead(response, reply, reply.body.length);
      const half = reply.body.slice(0, reply.body.length >> 1);
      response.write(half, 'latin1', () => response.destroy());
      return;
    }
    case 'huge':
      response.writeHead(200, JSON_TYPE);
      // The client is expected to hang up early.
      pipeline(Readable.from(hugeBody()), response, () => {});
  }
}
