import { type Answer, SiteClient } from '@restat/e2e';
import type { Ledger } from './ledger.ts';
import { inTime } from './patience.ts';

/** The status of a request whose connection broke. */
export const BROKEN = 0;

export type Reply<Body> = Pick<Answer<Body & { code?: string }>, 'status' | 'body'>;

/**
 * Stands where the proxy does: takes the replicas in turn, and tries the other one only if the
 * connection is refused. Notes every reply that a user would call a failure.
 */
export class Front {
  readonly #replicas: SiteClient[];
  #turn = 0;

  constructor(
    urls: string[],
    private readonly ledger: Ledger,
  ) {
    this.#replicas = urls.map((url) => new SiteClient(url));
  }

  /** A replica's number. Any whole number names one, and the next names the other. */
  nextReplica(): number {
    return this.#turn++;
  }

  async call<Body>(replica: number, method: string, path: string): Promise<Reply<Body>> {
    const reply = await inTime(
      `${method} ${path} is answered`,
      this.#send<Body>(replica, method, path),
    );
    const { status, body } = reply;
    if (status === BROKEN || status >= 400) this.ledger.saw(`${body.code}`);
    this.ledger.check('crashes', status !== 500, `${method} ${path} answered 500`);
    return reply;
  }

  async #send<Body>(first: number, method: string, path: string): Promise<Reply<Body>> {
    for (let replica = first; ; replica++) {
      try {
        return await this.#replicas[replica % this.#replicas.length]!.call(method, path);
      } catch (error) {
        const refused = (error as { cause?: { code?: string } }).cause?.code === 'ECONNREFUSED';
        if (!refused || replica > first)
          return { status: BROKEN, body: { code: 'broken connection' } } as Reply<Body>;
      }
    }
  }
}
