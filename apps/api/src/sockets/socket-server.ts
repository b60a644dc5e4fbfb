import type { IncomingMessage, Server as HttpServer } from 'node:http';
import {
  type ClientEvents,
  type ServerEvents,
  watchGroupSchema,
  watchOverlaySchema,
  watchPlayerSchema,
} from '@restat/contracts';
import { Gauge } from 'prom-client';
import { Server, type Socket } from 'socket.io';
import { ZodError } from 'zod';
import type { Api } from '../api.ts';
import { watchGroup } from '../groups/watch-group.ts';
import { clientOf } from '../http/client-limits.ts';
import { ConnectionCount } from '../http/connection-count.ts';
import { isFromForeignPage } from '../http/foreign-page.ts';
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
  const open = new ConnectionCount();
  const perClient = api.limits.enabled ? SOCKETS_PER_CLIENT : Infinity;

  const admits = (request: IncomingMessage): boolean =>
    !isFromForeignPage(request, config) &&
    // One that has closed already would be counted as open for ever.
    !request.socket.destroyed &&
    open.total < config.MAX_SOCKETS &&
    open.admit(clientOf(request, config), request.socket, perClient);

  const io = new Server<ClientEvents, ServerEvents>(server, {
    // Polling would need sticky sessions.
    transports: ['websocket'],
    serveClient: false,
    maxHttpBufferSize: MAX_MESSAGE_BYTES,
    connectTimeout: 10_000,
    allowRequest(request, answer) {
      const allowed = admits(request);
      answer(allowed ? null : 'Refused', allowed);
    },
  });
  io.engine.on('connection', limitMessages);
  io.on('connection', (socket) =>
    serve({ api, watches, socket, client: clientOf(socket.request, config) }),
  );

  new Gauge({
    name: 'restat_sockets',
    help: 'Open sockets.',
    registers: [api.metrics],
    collect(): void {
      this.set(open.total);
    },
  });
  // Closing the transport, unlike a disconnect, makes clients reconnect to another replica.
  return { watches, close: () => void io.engine.close() };
}

/** Counts on the transport, since a client can leave and join socket.io many times on one. */
function limitMessages(transport: Socket['conn']): void {
  let [count, since] = [0, performance.now()];
  transport.on('message', () => {
    if (performance.now() - since > 60_000) [count, since] = [0, performance.now()];
    // At once, and discarding the rest: thousands more may have come in the same read.
    if (++count > MESSAGES_PER_MINUTE) transport.close(true);
  });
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

  socket.on('watchPlayer', (request) =>
    watch(() => watchPlayer(watcher, readNickname(watchPlayerSchema.parse(request).nickname))),
  );
  socket.on('watchOverlay', (request) =>
    watch(() => watchOverlay(watcher, watchOverlaySchema.parse(request))),
  );
  socket.on('watchGroup', (request) =>
    watch(() => watchGroup(watcher, watchGroupSchema.parse(request).slug)),
  );
  socket.on('unwatch', () => watch());
  socket.on('disconnect', () => watch());
}
