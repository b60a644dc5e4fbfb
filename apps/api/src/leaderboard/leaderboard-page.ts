import type { Leaderboard, LeaderboardQuery } from '@restat/contracts';
import { loadMains } from '@restat/figures';
import { linesOf, tierCutoffs, tierOf } from '@restat/stats';
import type { Api } from '../api.ts';
import { boardOf } from './boards.ts';
import { findOnBoard } from './find-on-board.ts';

export async function leaderboardPage(api: Api, query: LeaderboardQuery): Promise<Leaderboard> {
  const { seasonId, stored, players, rps, final, renewable } = boardOf(api, query);
  const { limit, find = '' } = query;
  const found = findOnBoard(players, find);
  const offset = found[0] ? found[0].offset - (found[0].offset % limit) : query.offset;
  const page = { seasonId, final, renewable, total: players.length, offset, found };
  if (!stored) return { ...page, refreshedAt: null, cutoffs: [], servers: [], players: [] };

  const { refreshedAt, servers = [] } = stored;
  const lines = linesOf(api.config.TIER_LINES, stored.seasonId);
  const shown = players.slice(offset, offset + limit);
  const nicknames = shown.map(({ nickname }) => nickname);
  // The board itself is in memory, and is served while Postgres is down.
  const mains = await loadMains(api.store.db, nicknames, stored.seasonId).catch(api.tolerate);
  const onServers = new Map(
    servers
      .filter(({ code }) => query.server === undefined || code === query.server)
      .flatMap(({ code, players }) =>
        players.map(({ nickname, rank }) => [nickname, { code, rank }]),
      ),
  );
  return {
    ...page,
    refreshedAt,
    cutoffs: tierCutoffs(lines, rps),
    servers: servers
      .filter(({ rps }) => rps.length > 0)
      .map(({ code, rps }) => ({ serverCode: code, cutoffs: tierCutoffs(lines, rps) })),
    players: shown.map(({ nickname, rank, rp }) => {
      const server = onServers.get(nickname);
      return {
        nickname,
        rank,
        rp,
        tier: tierOf(lines, rp, server?.rank ?? rank),
        serverCode: server?.code ?? null,
        mains: mains?.get(nickname) ?? [],
      };
    }),
  };
}
