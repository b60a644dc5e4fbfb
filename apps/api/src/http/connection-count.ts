import type { Duplex } from 'node:stream';

/** Open connections, in all and by client. */
export class ConnectionCount {
  total = 0;
  readonly #byClient = new Map<string, number>();

  /** Counts a connection until it closes, unless its client has `limit` already. */
  admit(client: string, connection: Duplex, limit: number): boolean {
    if ((this.#byClient.get(client) ?? 0) >= limit) return false;
    this.#add(client, 1);
    connection.once('close', () => this.#add(client, -1));
    return true;
  }

  #add(client: string, change: number): void {
    const held = (this.#byClient.get(client) ?? 0) + change;
    this.total += change;
    if (held > 0) this.#byClient.set(client, held);
    else this.#byClient.delete(client);
  }
}
