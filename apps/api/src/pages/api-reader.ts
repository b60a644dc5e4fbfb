import { parse as parseQuery } from 'node:querystring';
import { type Route, ROUTES } from '@restat/contracts';
import { match } from 'path-to-regexp';
import { type Exchange, expressPath, type Handlers, parse } from '../http/mount-routes.ts';
import { ProblemError } from '../http/problem.ts';
import type { Reply } from '../http/reply.ts';

const READ_MS = 2000;
/** These may need slow queries, for which the games must not wait. */
const INSIGHTS_MS = 200;

/** The console's routes are left out, since their guard is not in their handlers. */
const READABLE = (Object.entries(ROUTES) as [keyof Handlers, Route][])
  .filter(([, { method, path }]) => method === 'get' && !path.startsWith('/api/admin/'))
  .map(([name, route]) => ({ name, route, matches: match(expressPath(route)) }));

/**
 * Calls the handler of a GET route, without a request. So a page spends no budget and cannot
 * disagree with the API. Rejects if the reply takes too long, and leaves it to be worked out.
 */
export async function readApi(handlers: Handlers, page: Exchange, address: string): Promise<Reply> {
  const [path = '', search = ''] = address.split('?');
  for (const { name, route, matches } of READABLE) {
    const found = matches(path);
    if (!found) continue;
    const handler = handlers[name] as (call: object) => Promise<Reply> | Reply;
    const reply = handler({
      request: Object.create(page.request, { params: { value: found.params } }),
      response: page.response,
      query: route.query && parse(route.query, parseQuery(search)),
    });
    return within(name === 'insights' ? INSIGHTS_MS : READ_MS, Promise.resolve(reply));
  }
  throw new ProblemError('not_found');
}

function within<T>(ms: number, work: Promise<T>): Promise<T> {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(() => reject(new Error(`A page's data took over ${ms} ms`)), ms);
    void work.then(resolve, reject).finally(() => clearTimeout(timer));
  });
}
