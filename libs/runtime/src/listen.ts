import { once } from 'node:events';
import type { Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { describeError } from './describe-error.ts';
import { FatalError } from './fatal-error.ts';

/** Resolves to the port. `setting` is the one to change if the port cannot be had. */
export async function listen(
  server: Server,
  host: string,
  port: number,
  setting: string,
): Promise<number> {
  try {
    await once(server.listen({ host, port, backlog: 4096 }), 'listening');
  } catch (error) {
    const busy = (error as NodeJS.ErrnoException).code === 'EADDRINUSE';
    throw new FatalError(
      busy
        ? `Port ${port} on ${host} is in use. Stop the program that has it, or set ${setting} to another.`
        : `Cannot listen on ${describeError(error)}`,
    );
  }
  return (server.address() as AddressInfo).port;
}
