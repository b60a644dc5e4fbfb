import type { ClientEvents, ServerEvents } from '@restat/contracts';
import type { Socket } from 'socket.io';
import type { Api } from '../api.ts';
import type { Watches } from './watches.ts';

/** One connected browser, and what serving it takes. */
export interface Watcher {
  api: Api;
  watches: Watches;
  socket: Socket<ClientEvents, ServerEvents>;
  client: string;
}
