import type { GameDetail, GamePlayer } from '@restat/contracts';
import { describeParticipant, lacksRows, type Match, namedLobby } from '@restat/matches';
import { nameParticipants } from '@restat/players';
import { type Game, GAME_SETTLES_MS, linesOf, rpAdjustments, tierOf } from '@restat/stats';
import type { Api } from '../api.ts';
import { comparisonsOf } from './comparisons.ts';

export function missingPlayers({ lobby, participants }: Match): number {
  return Math.max(0, (lobby?.people ?? 0) - participants.filter(({ game }) => !game.bot).length);
}

/** One who gave up keeps a placement of that moment, better or worse than the team's own. */
function teamPlacement(members: readonly Game[]): number {
  const stayed = members.filter(({ gaveUp }) => !gaveUp);
  return Math.min(...(stayed.length > 0 ? stayed : members).map(({ placement }) => placement));
}

export async function gameDetail({ store, config }: Api, match: Match): Promise<GameDetail> {
  const { gameId, lobby, participants } = match;
  const seats = participants.map(describeParticipant);
  const [names, compared] = await Promise.all([
    nameParticipants(
      store.db,
      participants.map((participant) => ({ ...participant, gameId })),
    ),
    comparisonsOf(store, config.TIER_LINES, seats),
  ]);
  const players = seats
    .map(
      ({ game, build, rp, gambit, partySize, killedBy, deathsTo, measures }, seat): GamePlayer => {
        const lines = linesOf(config.TIER_LINES, game.seasonId);
        const rpBefore = game.rpAfter === null ? null : game.rpAfter - (game.rpChange ?? 0);
        return {
          ...names[seat]!,
          ...game,
          tier: rpBefore === null || game.bot ? null : tierOf(lines, rpBefore),
          partySize,
          build,
          rp,
          rpAdjustments: rp ? rpAdjustments(game, { ...rp, gambit }, lines) : [],
          killedBy,
          deathsTo,
          measures,
          comparison: compared[seat] ?? null,
        };
      },
    )
    .sort((a, b) => b.damage - a.damage);
  const teams = [...new Set(players.map(({ team }) => team))].map((team) => {
    const members = players.filter((player) => player.team === team);
    return { team, placement: teamPlacement(members), players: members };
  });
  // The first seat is a stored player's, whose row was kept whole even by 0.1.0.
  const { startedAt, mode } = participants[0]!.game;
  const young = Date.now() - Date.parse(startedAt) <= GAME_SETTLES_MS;
  const decided = players.some(({ placement }) => placement === 1);
  return {
    gameId,
    startedAt,
    durationSeconds: Math.max(...players.map(({ durationSeconds }) => durationSeconds)),
    mode,
    patch: seats.find(({ patch }) => patch)?.patch ?? null,
    server: seats.find(({ server }) => server)?.server ?? null,
    averageRp: seats.find(({ rp, averageRp }) => rp && averageRp)?.averageRp ?? null,
    detailed: !lacksRows(match),
    fetched: namedLobby(match) !== null,
    final: lobby?.final ?? false,
    inProgress: lobby?.final === false && young && !decided,
    missingPlayers: missingPlayers(match),
    teams: teams.sort((a, b) => a.placement - b.placement || a.team - b.team),
  };
}
