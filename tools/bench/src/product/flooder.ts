import { once } from 'node:events';
import { connect, type Socket } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import { defineRole } from '../role.ts';
import { inFlight } from './in-flight.ts';

export interface Flood {
  clients: number;
  /** Of all clients together. */
  connections: number;
  /** What each connection sends as soon as it is open. */
  opening?: string;
  /** What it sends when the flood begins, and again after each reply. */
  request?: string;
  /** What it pours out from then on, as fast as the server takes it in. */
  stream?: string;
}

export function httpRequest(...lines: string[]): string {
  return [...lines, 'Host: localhost', '', ''].join('\r\n');
}

/** A short WebSocket message, masked with zeros. */
export function socketMessage(text: string): string {
  return `\x81${String.fromCharCode(0x80 + text.length)}\0\0\0\0${text}`;
}

export const SOCKET_REQUEST = httpRequest(
  'GET /socket.io/?EIO=4&transport=websocket HTTP/1.1',
  'Connection: Upgrade',
  'Upgrade: websocket',
  'Sec-WebSocket-Version: 13',
  `Sec-WebSocket-Key: ${Buffer.alloc(16).toString('base64')}`,
);

/** Linux gives the loopback interface all of 127.0.0.0/8, so each client has an address of its own. */
export function loopbackAddress(network: number, index: number): string {
  return `127.${network}.${Math.floor(index / 250)}.${1 + (index % 250)}`;
}

/** Floods a port of this machine from a process of its own, until that process is stopped. */
export const startFlooder = defineRole(
  'flooder',
  async ({ port, flood }: { port: number; flood: Flood }) => {
    const { clients, connections, opening = '', request = '', stream = '' } = flood;
    const sockets: Socket[] = [];
    let served = 0;
    await inFlight(50, connections, async (index) => {
      const localAddress = loopbackAddress(1, index % clients);
      const socket = connect({ host: '127.0.0.1', port, localAddress }).on('error', () => {});
      sockets.push(socket.resume());
      socket.write(opening, 'latin1');
      await Promise.race([once(socket, 'connect').catch(() => {}), sleep(5000)]);
    });
    function begin(socket: Socket): void {
      socket.write(request, 'latin1');
      socket.on('data', (chunk: Buffer) => {
        const replies = chunk.toString('latin1');
        served += replies.split('HTTP/1.1 200').length - 1;
        if (!stream && replies.startsWith('HTTP/')) socket.write(request);
      });
      if (stream)
        setInterval(
          () => socket.writableNeedDrain || socket.write(stream.repeat(20), 'latin1'),
          10,
        );
    }
    return { begin: () => sockets.forEach(begin), served: () => served };
  },
);
