import type { ClientEvents, ProblemCode, ServerEvents } from '@restat/contracts';
import { io, type Socket } from 'socket.io-client';

export type SiteSocket = Socket<ServerEvents, ClientEvents>;

const RECONNECT_MS = 2000;
const ASK_AGAIN_MS = 10_000;

export interface Watch {
  socket: SiteSocket;
  close: () => void;
}

/**
 * Keeps a socket watching until closed. `ask` runs after each connect and a while after each
 * refusal; `onInterrupted` says that pushes have stopped for now.
 */
export function openWatch(
  ask: (socket: SiteSocket) => void,
  onInterrupted: (refusal: ProblemCode | null) => void,
): Watch {
  const socket: SiteSocket = io({
    transports: ['websocket'],
    forceNew: true,
    reconnectionDelay: 500,
    reconnectionDelayMax: 3000,
  });
  let timer: ReturnType<typeof setTimeout> | undefined;

  function later(action: () => void, delayMs: number): void {
    clearTimeout(timer);
    timer = setTimeout(action, delayMs);
  }

  function onLost(): void {
    onInterrupted(null);
    clearTimeout(timer);
    // socket.io gives up when the server itself refuses or ends the connection.
    if (!socket.active) later(() => socket.connect(), RECONNECT_MS);
  }

  socket.on('connect', () => ask(socket));
  socket.on('connect_error', onLost);
  socket.on('disconnect', onLost);
  socket.on('refused', ({ code }) => {
    onInterrupted(code);
    later(() => ask(socket), ASK_AGAIN_MS);
  });

  return {
    socket,
    close() {
      clearTimeout(timer);
      socket.off().disconnect();
    },
  };
}
