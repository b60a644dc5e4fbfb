import { cleanNickname, type Leaderboard } from '@restat/contracts';
import { type BoardEntry, foldNickname } from '@restat/db';

const MAX_FOUND = 8;

/** Players whose nickname has this text: that very name first, then those that begin with it. */
export function findOnBoard(players: BoardEntry[], typed: string): Leaderboard['found'] {
  const text = cleanNickname(typed);
  const folded = foldNickname(text);
  if (folded === '') return [];
  return players
    .flatMap(({ nickname, rank }, offset) => {
      const name = foldNickname(nickname);
      const tests = [nickname === text, name === folded, name.startsWith(folded)];
      const closeness = tests.filter(Boolean).length;
      return name.includes(folded) ? { closeness, player: { nickname, rank, offset } } : [];
    })
    .sort((a, b) => b.closeness - a.closeness)
    .slice(0, MAX_FOUND)
    .map(({ player }) => player);
}
