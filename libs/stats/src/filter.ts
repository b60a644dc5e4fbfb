import type { Game, Mode } from './game.ts';
import { type Season, seasonIdOf } from './season.ts';

export interface GameFilter {
  season?: number;
  mode?: Mode;
  character?: number;
}

export function matchesFilter(game: Game, filter: GameFilter, seasons: readonly Season[]): boolean {
  return (
    (filter.mode === undefined || game.mode === filter.mode) &&
    (filter.character === undefined || game.characterCode === filter.character) &&
    (filter.season === undefined || seasonIdOf(game, seasons) === filter.season)
  );
}
