import { inFlight } from './in-flight.ts';
import type { Product } from './product.ts';

const NEW_GAMES = 3;

export interface Regulars {
  nicknames: string[];
  /** The next player in turn plays three games and clicks. Resolves to the click's milliseconds. */
  renew(): Promise<number>;
}

/** Imports players who have a full page of games. */
export async function addRegulars(
  product: Product,
  prefix: string,
  count: number,
  mode: 'normal' | 'ranked' = 'normal',
): Promise<Regulars> {
  const nicknames = Array.from({ length: count }, (_, index) => `${prefix}${index}`);
  const players = nicknames.map((nickname) => product.sim.addPlayer(nickname, { games: 10, mode }));
  await inFlight(8, count, (index) => product.click(nicknames[index]!));
  await product.idle();
  return {
    nicknames,
    async renew() {
      // Taken off the list meanwhile, so that two clicks never share a renewal.
      const player = players.shift()!;
      player.play(NEW_GAMES, { mode });
      const start = performance.now();
      const newGames = await product.click(player.nickname);
      if (newGames !== NEW_GAMES) throw new Error(`A renewal found ${newGames} new games`);
      players.push(player);
      return performance.now() - start;
    },
  };
}
