import type { Standing } from '@restat/contracts';
import { endedAtMs, type Game, isFuture } from '@restat/stats';
import { gamePatch, type History, type Standings } from '@restat/players';

export interface Delayed {
  games: Game[];
  standing: Standing | null;
  /** A game is waiting out the delay. */
  holdsBack: boolean;
}

/** What the viewers of a stream that runs `delaySeconds` behind may know of a player. */
export function delayed(standings: Standings, history: History, delaySeconds: number): Delayed {
  const shownUntil = delaySeconds > 0 ? Date.now() - delaySeconds * 1000 : Infinity;
  const isHeld = (endedAt: number): boolean => endedAt > shownUntil && !isFuture(endedAt);
  const games = history.games.filter((game) => !isHeld(endedAtMs(game)));
  const holdsBack = games.length < history.games.length;

  // Neither the RP nor a rank that was read after it may give a held-back game away.
  const { state } = history.player;
  const ranked = games.find(({ rpAfter }) => rpAfter !== null);
  const standing = standings.today({
    ...state,
    lastRanked: ranked && gamePatch(ranked).lastRanked,
  });
  const rankIsAhead = holdsBack && (state.rank?.afterGameId ?? 0) > (ranked?.gameId ?? 0);
  return {
    games,
    holdsBack,
    standing:
      standing && rankIsAhead
        ? { ...standing, ladderRank: null, serverRank: null, topShare: null }
        : standing,
  };
}
