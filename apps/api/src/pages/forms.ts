import { multiPath, playerPath, type RenewReply, type Unfinished } from '@restat/contracts';
import type { PageRequest } from '@restat/contracts/drawing';
import { splitSearch } from '@restat/contracts/pasted-names';
import type { RequestHandler } from 'express';
import type { Api } from '../api.ts';
import type { Exchange, Handlers } from '../http/mount-routes.ts';
import { asProblem, problemDocument } from '../http/problem.ts';
import type { Drawer } from './drawer.ts';
import { viewerOf } from './viewer.ts';

/* Where the site's forms go while no script handles them. */

export const searchByForm: RequestHandler = ({ query: { q } }, response) => {
  const entries = splitSearch(typeof q === 'string' ? q : '');
  const [only, ...others] = entries.flatMap((entry) => entry.split(' '));
  response.redirect(303, only && others.length === 0 ? playerPath(only) : multiPath(entries));
};

/** Leads back to the profile once it is renewed. Otherwise the page says what holds it up. */
export function renewByForm(
  api: Api,
  handlers: Handlers,
  drawer: Drawer,
): RequestHandler<Record<string, string>> {
  async function renew(
    exchange: Exchange,
  ): Promise<RenewReply | NonNullable<PageRequest['renewal']>> {
    try {
      const reply = await handlers.renewPlayer({
        ...exchange,
        query: { wait: '1', exact: '0' },
        body: undefined,
      });
      return reply!.json<RenewReply | Unfinished>();
    } catch (error) {
      const problem = asProblem(error);
      if (problem !== error) api.tolerate(error);
      return problemDocument(problem);
    }
  }

  return async (request, response) => {
    const outcome = await renew({ request, response });
    if ('nickname' in outcome) {
      const { search } = new URL(request.url, 'http://site');
      return response.redirect(303, playerPath(outcome.nickname) + search);
    }
    const asked = { address: request.url, viewer: viewerOf(request), renewal: outcome };
    const { reply } = await drawer.draw({ request, response }, asked);
    response.status(reply.status).set('Cache-Control', 'no-store').type('html').send(reply.bytes);
  };
}
