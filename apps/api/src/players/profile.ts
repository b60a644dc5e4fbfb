import { randomUUID } from 'node:crypto';
import type { Profile } from '@restat/contracts';
import { highestGap, isImporting, type LoadedPlayer } from '@restat/players';
import { nextRenewAt, skippedCount } from '@restat/renewals';
import {
  type Game,
  matchesFilter,
  MODES,
  mostPlayed,
  openingFilter,
  type Season,
  seasonIdOf,
} from '@restat/stats';
import type { Api } from '../api.ts';
import type { ReadHistory } from './players.ts';

export function isoTime(at: number): string {
  return new Date(at).toISOString();
}

/** Changes whenever the player's profile may have. Null until their first renewal. */
export async function profileVersion(
  live: Api['live'],
  player: LoadedPlayer | null,
): Promise<string | null> {
  if (!player?.state.renewal) return null;
  const { session } = await live.state({ kind: 'channel', playerId: player.id });
  return `${player.cached?.version ?? randomUUID()}.${session?.id ?? ''}`;
}

export function profileOf(
  { player, games, possiblyBehind }: ReadHistory,
  session: { id: string; startedAt: number } | null,
  seasons: readonly Season[],
  { config, standings, streamers }: Api,
): Profile {
  const { nickname, state } = player;
  const renewedAt = state.renewal?.at ?? 0;
  return {
    nickname,
    renewedAt: isoTime(renewedAt),
    nextRenewAt: isoTime(nextRenewAt(renewedAt, config)),
    history: {
      games: games.length,
      complete: highestGap(state) === null,
      importing: isImporting(state),
      since: games.at(-1)?.startedAt ?? null,
      skipped: skippedCount({ player, games }),
      blindSpots: (state.blindSpots ?? []).map(([from, to]) => ({
        from: isoTime(from),
        to: isoTime(to),
      })),
    },
    standing: standings.latest(state),
    standingUnknown: standings.isUnknown(state),
    pastSeasons: standings.past(state),
    played: playedOf(games, seasons),
    opening: openingOf(games, seasons, standings.currentSeasonId),
    nicknameUnknown: (state.missedAt ?? 0) > renewedAt,
    streamer: session !== null || streamers.has(player.id),
    live: session && { sessionId: session.id, startedAt: isoTime(session.startedAt) },
    possiblyBehind,
  };
}

function playedOf(games: readonly Game[], seasons: readonly Season[]): Profile['played'] {
  const seasonIds = new Set(games.map((game) => seasonIdOf(game, seasons)));
  const modes = new Set(games.map(({ mode }) => mode));
  return {
    seasons: [...seasonIds].filter((id) => id !== null).sort((a, b) => b - a),
    modes: MODES.filter((mode) => modes.has(mode)),
    characters: mostPlayed(games, (game) => game.characterCode).map(({ code }) => code),
  };
}

function openingOf(
  games: readonly Game[],
  seasons: readonly Season[],
  currentSeasonId: number | null,
): Profile['opening'] {
  const filter = openingFilter(games, currentSeasonId);
  const shown = games.filter((game) => matchesFilter(game, filter, seasons));
  const [main] = mostPlayed(shown, (game) => game.characterCode);
  return {
    season: filter.season ?? null,
    mode: filter.mode ?? null,
    newerGames: shown[0] ? games.indexOf(shown[0]) : 0,
    main: main ? { characterCode: main.code, games: main.games.length } : null,
  };
}
