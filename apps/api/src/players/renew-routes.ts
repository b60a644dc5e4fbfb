import type { RenewReply } from '@restat/contracts';
import { isErased } from '@restat/db';
import { isImporting, type Player } from '@restat/players';
import {
  clickJobId,
  inCooldown,
  nextRenewAt,
  remembersMiss,
  renewalState,
  renewedReply,
  restartImport,
} from '@restat/renewals';
import type { Renewed } from '@restat/work';
import type { Api } from '../api.ts';
import { clientOf } from '../http/client-limits.ts';
import type { Exchange, Handlers } from '../http/mount-routes.ts';
import { readNickname } from '../http/parameters.ts';
import { ProblemError } from '../http/problem.ts';
import { Reply } from '../http/reply.ts';
import { click } from './click.ts';
import { isoTime } from './profile.ts';

export function renewRoutes(api: Api): Handlers<'renewPlayer' | 'renewal'> {
  const { players, services, config } = api;
  return {
    async renewPlayer({ query, ...call }) {
      const nickname = readNickname(call.request.params.nickname);
      const player = await players.find(nickname, query.exact === '1');
      if (player)
        await restartImport(services, player, () =>
          api.limits.spend('renewals', clientOf(call.request, config)),
        );
      const renewedAt = player?.state.renewal?.at;
      if (player && renewedAt && inCooldown(renewedAt, config)) {
        const fresh: RenewReply = {
          status: 'fresh',
          nickname: player.nickname,
          importing: isImporting(player.state) || undefined,
          nextRenewAt: isoTime(nextRenewAt(renewedAt, config)),
        };
        return new Reply(fresh);
      }
      const result = await renew(api, call, nickname, player, query.wait === '1');
      return result instanceof Reply ? result : new Reply(renewedReply(result, config));
    },

    async renewal({ request }) {
      const nickname = readNickname(request.params.nickname);
      const renewal = await renewalState(services, nickname, await players.find(nickname));
      if (!renewal) throw new ProblemError('renewal_not_found');
      return new Reply(renewal);
    },
  };
}

/** Renews a name for a client, within their limits. `player` is whom the name finds now. */
export async function renew(
  api: Api,
  call: Exchange,
  nickname: string,
  player: Player | null,
  wait: boolean,
): Promise<Renewed | Reply> {
  const { config, limits } = api;
  const jobId = clickJobId(nickname, player);
  if (!player && (await isErased(api.store.db, nickname))) throw new ProblemError('player_erased');
  const status = !player || player.state.missedAt ? await api.services.queue.status(jobId) : null;
  if (status?.state === 'done' && status.outcome.status === 'failed') {
    const { reason } = status.outcome;
    if (reason === 'player_not_found' && remembersMiss(status.ageMs, config))
      throw new ProblemError(reason);
  }

  const client = clientOf(call.request, config);
  await limits.spend('renewals', client);
  const imports = !player && (!status || status.state === 'done');
  if (imports) await limits.spend('imports', client);
  try {
    const result = await click(api, call, jobId, wait);
    if (result instanceof Reply || result.status === 'renewed') return result;
    throw new TypeError(`A renewal ended as ${result.status}`);
  } catch (error) {
    // A typing mistake imports nothing.
    if (imports) await limits.refund('imports', client).catch(api.tolerate);
    throw error;
  }
}
