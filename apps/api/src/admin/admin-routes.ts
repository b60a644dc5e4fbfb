import type { NewChannel } from '@restat/contracts';
import { clearCache } from '@restat/db';
import { describeErasure, erase, liftBar } from '@restat/erasure';
import { createChannel, deleteChannel, findChannel } from '@restat/live';
import { retryAllSetAside, retrySetAside } from '@restat/renewals';
import { readDuties, retryDeadLetters } from '@restat/work';
import type { Api } from '../api.ts';
import type { Handlers } from '../http/mount-routes.ts';
import { readId, readNickname, siteOrigin } from '../http/parameters.ts';
import { ProblemError } from '../http/problem.ts';
import { NO_CONTENT, Reply } from '../http/reply.ts';
import { overlayUrl } from '../live/live-routes.ts';
import { renew } from '../players/renew-routes.ts';
import { diagnose } from './diagnose.ts';
import { adminStatus } from './status.ts';

type Names =
  | 'adminStatus'
  | 'duties'
  | 'diagnose'
  | 'previewErasure'
  | 'erase'
  | 'liftBar'
  | 'createChannel'
  | 'revokeChannel'
  | 'pause'
  | 'resume'
  | 'clearCache'
  | 'retryDeadLetter'
  | 'retryAllDeadLetters'
  | 'dismissDeadLetter'
  | 'dismissAllDeadLetters'
  | 'retryAllSetAside'
  | 'retrySetAside';

export function adminRoutes(api: Api): Handlers<Names> {
  const { config, store, services } = api;

  async function act(action: string, work?: Promise<unknown>): Promise<Reply> {
    await work;
    api.log.info({ action }, 'operator action');
    return NO_CONTENT;
  }

  return {
    adminStatus: async () => new Reply(await adminStatus(api)),
    duties: async () => new Reply({ duties: await readDuties(services) }),
    diagnose: async ({ request }) =>
      new Reply(await diagnose(api, readNickname(request.params.nickname))),
    previewErasure: async ({ request }) =>
      new Reply(await describeErasure(services, readNickname(request.params.nickname))),
    erase: ({ request }) =>
      act(
        'erase',
        erase(services, readNickname(request.params.nickname)).then(api.refreshDocuments),
      ),
    pause: () => act('pause', services.queue.pause()),
    resume: () => act('resume', services.queue.resume()),
    clearCache: () => act('clear cache', clearCache(store)),
    retryAllDeadLetters: async () =>
      act('retry dead letters', retryDeadLetters(services, await services.queue.deadLetters())),
    dismissAllDeadLetters: () => act('dismiss dead letters', services.queue.dismissAllDead()),
    retryAllSetAside: async () => new Reply(await retryAllSetAside(services)),

    async liftBar({ request }) {
      if (!(await liftBar(services, readNickname(request.params.nickname))))
        throw new ProblemError('not_found', { detail: 'That nickname is not barred' });
      return act('lift bar');
    },

    async createChannel({ body, ...call }) {
      const nickname = readNickname(body.nickname);
      const player = await api.players.find(nickname);
      const found = player?.state.renewal
        ? { playerId: player.id }
        : await renew(api, call, nickname, player, true);
      if (found instanceof Reply)
        throw new ProblemError('player_not_stored', {
          detail: 'Their first renewal is queued; try again when it is done',
        });
      const { channel, streamKey, overlayToken } = await createChannel(store.db, found.playerId);
      await store.events.publish({ documents: true }).catch(api.tolerate);
      return new Reply(
        {
          channel,
          streamKey,
          overlayUrl: overlayUrl(api, call, overlayToken),
          serverUrl: `rtmp://${new URL(siteOrigin(call.request, config)).hostname}:${config.RTMP_PORT}/live`,
          warning: config.HOOK_SECRET
            ? null
            : 'HOOK_SECRET is not set, so every stream is refused. Give Restat and the RTMP server the same one, and restart both; this key will then work.',
        } satisfies NewChannel,
        201,
      );
    },

    async revokeChannel({
      request: {
        params: { channel = '' },
      },
    }) {
      const found = await findChannel(store.db, channel);
      if (!found) throw new ProblemError('not_found');
      await deleteChannel(store.db, channel);
      return act(
        'revoke channel',
        store.events.publish({ playerId: found.playerId }).catch(api.tolerate),
      );
    },

    async retryDeadLetter({ body }) {
      const letters = (await services.queue.deadLetters()).filter(({ id }) => id === body.id);
      if (letters.length === 0) throw new ProblemError('not_found');
      await retryDeadLetters(services, letters);
      return NO_CONTENT;
    },

    async dismissDeadLetter({ body }) {
      if (!(await services.queue.dismissDead(body.id))) throw new ProblemError('not_found');
      return NO_CONTENT;
    },

    async retrySetAside({ request }) {
      const result = await retrySetAside(services, readId(request.params.id));
      if (result === 'stored') return NO_CONTENT;
      if (result === 'missing') throw new ProblemError('not_found');
      throw new ProblemError('invalid_request', {
        detail: `The row still cannot be stored: ${result.fault}`,
      });
    },
  };
}
