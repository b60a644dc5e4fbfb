import type { GameDetail, GameRenewReply } from '@restat/contracts';
import { inCooldown, jobId } from '@restat/renewals';
import { RETENTION_MS } from '@restat/stats';
import { loadRoster, type Roster } from '@restat/store';
import type { Api } from '../api.ts';
import { clientOf } from '../http/client-limits.ts';
import type { Handlers } from '../http/mount-routes.ts';
import { readId } from '../http/parameters.ts';
import { ProblemError } from '../http/problem.ts';
import { Reply } from '../http/reply.ts';
import { click } from '../players/click.ts';

export function gameRoutes(api: Api): Handlers<'game' | 'renewGame'> {
  const { store, config } = api;

  async function read(
    gameId: number,
  ): Promise<{ detail: GameDetail; fetchedAt: number; missedAt?: number }> {
    const roster = await loadRoster(store, gameId);
    const detail = roster && detailOf(roster);
    if (!detail) throw new ProblemError('game_not_found');
    return {
      detail,
      fetchedAt: roster.fetched?.at.getTime() ?? 0,
      missedAt: roster.missedAt?.getTime(),
    };
  }

  return {
    async game({ request }) {
      return new Reply((await read(readId(request.params.gameId))).detail);
    },

    async renewGame({ query, ...call }) {
      const gameId = readId(call.request.params.gameId);
      const { detail, fetchedAt, missedAt } = await read(gameId);
      if (
        missedAt &&
        (missedAt - Date.parse(detail.startedAt) > RETENTION_MS || inCooldown(missedAt, config))
      ) {
        throw new ProblemError('game_unavailable');
      }
      if (detail.final || inCooldown(fetchedAt, config)) {
        return new Reply({ status: 'fresh', final: detail.final } satisfies GameRenewReply);
      }
      await api.limits.spend('renewals', clientOf(call.request, config));
      const result = await click(api, call, jobId({ kind: 'game', gameId }), query.wait === '1');
      if (result instanceof Reply) return result;
      return new Reply({
        status: 'renewed',
        final: (await read(gameId)).detail.final,
      } satisfies GameRenewReply);
    },
  };
}

function detailOf({ fetched, participants }: Roster): GameDetail | null {
  const players = participants
    .map(({ nickname, game }) => ({ nickname, ...game }))
    .sort((a, b) => b.damage - a.damage);
  const [someone] = players;
  if (!someone) return null;
  const teams = [...new Set(players.map(({ team }) => team))].map((team) => {
    const members = players.filter((player) => player.team === team);
    // One who gave up keeps the placement of that moment, while the team plays on.
    return {
      team,
      placement: Math.min(...members.map(({ placement }) => placement)),
      players: members,
    };
  });
  return {
    gameId: someone.gameId,
    startedAt: someone.startedAt,
    durationSeconds: Math.max(...players.map(({ durationSeconds }) => durationSeconds)),
    mode: someone.mode,
    fetched: fetched !== null,
    final: fetched?.final ?? false,
    teams: teams.sort((a, b) => a.placement - b.placement || a.team - b.team),
  };
}
