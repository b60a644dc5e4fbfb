import { once } from 'node:events';
import { connect, createServer, type Socket } from 'node:net';
import { freePort } from '@restat/local-servers';

export interface TestProxy {
  port: number;
  /** Existing connections pass nothing more, not even a close. New connections work. */
  silence(): void;
  /** Closes every connection and refuses new ones. */
  cut(): Promise<void>;
  /** Accepts connections again after `cut()`. Silenced ones stay silent. */
  restore(): Promise<void>;
  close(): Promise<void>;
}

/** A loopback TCP proxy that fails as networks do. */
export async function startProxy(targetPort: number): Promise<TestProxy> {
  const port = await freePort();
  const sockets = new Set<Socket>();
  const silenced = new WeakSet<Socket>();

  const forward = (from: Socket, to: Socket): void => {
    sockets.add(from);
    from.pipe(to);
    from.on('error', () => silenced.has(from) || to.destroy());
    from.on('close', () => sockets.delete(from));
  };
  const server = createServer({ noDelay: true }, (client) => {
    const target = connect({ port: targetPort, host: '127.0.0.1', noDelay: true });
    forward(client, target);
    forward(target, client);
  });

  const restore = async (): Promise<void> => {
    if (!server.listening) await once(server.listen(port, '127.0.0.1'), 'listening');
  };
  const cut = async (): Promise<void> => {
    const closed = new Promise((resolve) => server.close(resolve));
    for (const socket of sockets) socket.destroy();
    await closed;
  };
  const silence = (): void => {
    for (const socket of sockets) {
      silenced.add(socket);
      socket.unpipe().resume();
    }
  };
  await restore();
  return { port, silence, cut, restore, close: cut };
}
