import { createServer, type Server } from 'node:http';
import { Server as NetServer } from 'node:net';
import { setImmediate as nextLoopPass, setTimeout as sleep } from 'node:timers/promises';
import type { Config } from '@restat/runtime';
import type { Express } from 'express';
import { clientAt } from './client-limits.ts';
import { ConnectionCount } from './connection-count.ts';

const MAX_HTTP_CONNECTIONS = 10_000;
const CONNECTIONS_PER_CLIENT = 500;

/** On stopping, the time for renewals to end and for open connections to send a last request. */
const DRAIN_MS = 2000;
const LAST_REPLIES_MS = 5000;
const LAST_ACCEPTS_MS = 1000;

export interface HttpServer {
  server: Server;
  /** Stops without failing a request. `endWaits` must answer those that wait for a renewal. */
  drain: (endWaits: () => void) => Promise<void>;
}

export function createHttpServer(app: Express, config: Config): HttpServer {
  let draining = false;
  // Kept alive for longer than a proxy keeps its side, so that the proxy is the one to close.
  const timeouts = {
    headersTimeout: 10_000,
    requestTimeout: 15_000,
    keepAliveTimeout: 75_000,
    connectionsCheckingInterval: 5000,
  };
  const server = createServer(timeouts, (request, response) => {
    if (draining) response.setHeader('connection', 'close');
    app(request, response);
  });
  server.maxConnections = config.MAX_SOCKETS + MAX_HTTP_CONNECTIONS;
  // Behind a proxy, all connections come from it, and it has to limit them.
  if (config.TRUST_PROXY === 0 && config.CLIENT_RENEWS_PER_MINUTE > 0) {
    const open = new ConnectionCount();
    server.on('connection', (socket) => {
      if (!open.admit(clientAt(socket.remoteAddress), socket, CONNECTIONS_PER_CLIENT))
        socket.destroy();
    });
  }
  // Drops a client that stops reading, but not one that is waiting for a renewal.
  server.timeout = config.RENEW_TIMEOUT_SECONDS * 1000 + 60_000;

  /**
   * Closing the listener would reset connections that the kernel has queued and Node has not yet
   * accepted. Node accepts one on each pass of its event loop, so this waits for a pass with none.
   */
  async function acceptQueued(): Promise<void> {
    const deadline = Date.now() + LAST_ACCEPTS_MS;
    let accepted: boolean;
    server.on('connection', () => (accepted = true));
    await nextLoopPass();
    do {
      accepted = false;
      await nextLoopPass();
    } while (accepted && Date.now() < deadline);
  }

  async function drain(endWaits: () => void): Promise<void> {
    draining = true;
    await acceptQueued();
    // The HTTP server's own close() would cut idle connections at once, under a request in flight.
    const closed = new Promise((resolve) => NetServer.prototype.close.call(server, resolve));
    await Promise.race([closed, sleep(DRAIN_MS)]);
    endWaits();
    setInterval(() => server.closeIdleConnections(), 250);
    await Promise.race([closed, sleep(LAST_REPLIES_MS)]);
  }
  return { server, drain };
}
