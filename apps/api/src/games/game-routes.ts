import type { GameRenewReply } from '@restat/contracts';
import { lacksRows, type Match, namedLobby } from '@restat/matches';
import { inCooldown, loadMatch, saveLobby } from '@restat/renewals';
import { RETENTION_MS } from '@restat/stats';
import { jobId } from '@restat/work';
import type { Api } from '../api.ts';
import { clientOf } from '../http/client-limits.ts';
import type { Handlers } from '../http/mount-routes.ts';
import { readId } from '../http/parameters.ts';
import { ProblemError } from '../http/problem.ts';
import { Reply } from '../http/reply.ts';
import { click } from '../players/click.ts';
import { gameDetail, missingPlayers } from './game-detail.ts';

export function gameRoutes(api: Api): Handlers<'game' | 'renewGame'> {
  const { store, config } = api;

  async function read(gameId: number): Promise<Match> {
    const match = await loadMatch(store, gameId);
    if (!match) throw new ProblemError('game_not_found');
    // From now on CENSUS_MAX_GB leaves it alone.
    if (match.lobby?.census === 'named')
      await saveLobby(store, {
        gameId,
        opened: true,
        rows: [],
        unreadable: [],
      }).catch(api.tolerate);
    return match;
  }

  return {
    async game({ request }) {
      return new Reply(await gameDetail(api, await read(readId(request.params.gameId))));
    },

    async renewGame({ query, ...call }) {
      const gameId = readId(call.request.params.gameId);
      const match = await read(gameId);
      const [lobby, missedAt] = [namedLobby(match), match.missedAt];
      const whole = lobby?.final && missingPlayers(match) === 0 && !lacksRows(match);
      if (lobby && (whole || inCooldown(lobby.fetchedAt, config)))
        return new Reply({ status: 'fresh', final: lobby.final } satisfies GameRenewReply);

      const startedAt = Date.parse(match.participants[0]?.game.startedAt ?? '');
      if (missedAt && (missedAt - startedAt > RETENTION_MS || inCooldown(missedAt, config)))
        throw new ProblemError('game_unavailable');

      await api.limits.spend('games', clientOf(call.request, config));
      const result = await click(api, call, jobId('game', gameId), query.wait === '1');
      if (result instanceof Reply) return result;
      const final = (await read(gameId)).lobby?.final ?? false;
      return new Reply({ status: 'renewed', final } satisfies GameRenewReply);
    },
  };
}
