import { ROUTES, withQuery } from '@restat/contracts';
import { firstKnownLanguage, type Language } from '@restat/languages';
import { z } from 'zod';
import type { Exchange, Handlers } from '../http/mount-routes.ts';
import type { Reply } from '../http/reply.ts';

type Routes = typeof ROUTES;
type Readable = { [Name in keyof Routes]: Routes[Name]['method'] extends 'get' ? Name : never };
type Name = Readable[keyof Routes];
type Body<N extends Name> = z.output<NonNullable<Routes[N]['replies'][200]>>;

/**
 * One request for a page. It learns what it says from the API's own GET handlers, so it spends no
 * budget and cannot disagree with them. They find their parameters in the page's path.
 */
export class Visit {
  readonly language: Language;
  /** What is sent along with the page, by the path under which the page would ask for it. */
  readonly carried: Record<string, unknown> = {};

  constructor(
    private readonly handlers: Handlers,
    readonly exchange: Exchange,
  ) {
    this.language = firstKnownLanguage(exchange.request.acceptsLanguages());
  }

  async read<N extends Name>(name: N, query: object = {}): Promise<Body<N>> {
    const route = ROUTES[name];
    const handler = this.handlers[name] as (call: object) => Promise<Reply> | Reply;
    const reply = await handler({
      ...this.exchange,
      query: 'query' in route ? route.query.parse(query) : undefined,
    });
    return JSON.parse(reply.bytes.toString()) as Body<N>;
  }

  /** Reads a reply, and sends it along with the page. */
  async carry<N extends Name>(name: N, path: string, query: object = {}): Promise<Body<N>> {
    const body = await this.read(name, query);
    this.carried[withQuery(path, query)] = body;
    return body;
  }
}

/** Rejects if `work` takes longer, and leaves it running. */
export function within<T>(ms: number, work: Promise<T>): Promise<T> {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(() => reject(new Error(`A page's data took over ${ms} ms`)), ms);
    void work.then(resolve, reject).finally(() => clearTimeout(timer));
  });
}
