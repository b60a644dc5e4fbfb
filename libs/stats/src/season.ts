import type { Game } from './game.ts';

export interface Season {
  id: number;
  /** The number that players use, which is neither the id nor the one in the API's name. */
  number: number;
  preseason: boolean;
  startsAt: string;
  endsAt: string;
  /** Its games are arriving, though the game's table does not say yet that it has begun. */
  provisional?: boolean;
}

/** A season lasts until the next begins: the game's table leaves gaps of hours between them. */
export function seasonAt(seasons: readonly Season[], at: string): Season | null {
  let latest: Season | null = null;
  for (const season of seasons) {
    if (season.startsAt > at) continue;
    // A pre-season that took no time starts at the same moment as its season.
    const tied = season.startsAt === latest?.startsAt;
    if (!latest || (tied ? season.id > latest.id : season.startsAt > latest.startsAt)) {
      latest = season;
    }
  }
  return latest;
}

/** Only ranked rows name their season; other games belong to the one in which they started. */
export function seasonIdOf(game: Game, seasons: readonly Season[]): number | null {
  return game.seasonId || (seasonAt(seasons, game.startedAt)?.id ?? null);
}
