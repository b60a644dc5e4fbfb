import type { Server as HttpServer } from 'node:http';
import type { Duplex } from 'node:stream';
import {
  type ClientEvents,
  type ServerEvents,
  watchOverlaySchema,
  watchPlayerSchema,
} from '@restat/contracts';
import { Gauge } from 'prom-client';
import { Server } from 'socket.io';
import { ZodError } from 'zod';
import type { Api } from '../api.ts';
import { clientOf } from '../http/client-limits.ts';
import { readNickname } from '../http/parameters.ts';
import { asProblem } from '../http/problem.ts';
import { watchOverlay } from './watch-overlay.ts';
import { watchPlayer } from './watch-player.ts';
import type { Watcher } from './watcher.ts';
import { Watches } from './watches.ts';

const MAX_MESSAGE_BYTES = 1024;
const MESSAGES_PER_MINUTE = 120;
const SOCKETS_PER_CLIENT = 100;

export function attachSockets(
  server: HttpServer,
  api: Api,
): { watches: Watches; close: () => void } {
  const { config } = api;
  const watches = new Watches(api.tolerate);
  const byClient = new Map<string, number>();
  const open = new Set<Duplex>();

  const io = new Server<ClientEvents, ServerEvents>(server, {
    // Polling would need sticky sessions.
    transports: ['websocket'],
    serveClient: false,
    maxHttpBufferSize: MAX_MESSAGE_BYTES,
    connectTimeout: 10_000,
    allowRequest(request, answer) {
      const client = clientOf(request, config);
      const held = byClient.get(client) ?? 0;
      if (open.size >= config.MAX_SOCKETS || (api.limits.enabled && held >= SOCKETS_PER_CLIENT))
        return answer('Too many sockets', false);
      byClient.set(client, held + 1);
      open.add(request.socket);
      request.socket.once('close', () => {
        open.delete(request.socket);
        const left = (byClient.get(client) ?? 1) - 1;
        if (left > 0) byClient.set(client, left);
        else byClient.delete(client);
      });
      answer(null, true);
    },
  });
  io.on('connection', (socket) =>
    serve({ api, watches, socket, client: clientOf(socket.request, config) }),
  );

  new Gauge({
    name: 'restat_sockets',
    help: 'Open sockets.',
    registers: [api.metrics],
    collect(): void {
      this.set(open.size);
    },
  });
  // Closing the transport, unlike a disconnect, makes clients reconnect to another replica.
  return { watches, close: () => void io.engine.close() };
}

function serve(watcher: Watcher): void {
  const { socket } = watcher;
  let unwatch: (() => void) | undefined;
  function watch(start?: () => () => void): void {
    unwatch?.();
    unwatch = undefined;
    try {
      unwatch = start?.();
    } catch (error) {
      socket.emit('refused', {
        code: error instanceof ZodError ? 'invalid_request' : asProblem(error).code,
      });
    }
  }

  let window = { endsAt: 0, messages: 0 };
  socket.conn.on('message', () => {
    if (Date.now() > window.endsAt) window = { endsAt: Date.now() + 60_000, messages: 0 };
    if (++window.messages <= MESSAGES_PER_MINUTE) return;
    socket.emit('refused', { code: 'rate_limited' });
    socket.disconnect(true);
  });
  socket.on('watchPlayer', (request) =>
    watch(() => watchPlayer(watcher, readNickname(watchPlayerSchema.parse(request).nickname))),
  );
  socket.on('watchOverlay', (request) =>
    watch(() => {
      const { token, driving } = watchOverlaySchema.parse(request);
      return watchOverlay(watcher, token, driving);
    }),
  );
  socket.on('unwatch', () => watch());
  socket.on('disconnect', () => watch());
}
