import { wholeNumberIn } from '@restat/contracts/pages';
import { useUrlParameters } from '../storage/url-parameters.ts';

/** The ids of the games that are open on a profile, and a way to open or close one. */
export function useOpenedGames(): [gameIds: number[], toggle: (gameId: number) => void] {
  const { text, amend } = useUrlParameters();
  const opened = text('open')
    .split(' ')
    .flatMap((id) => wholeNumberIn(id) ?? []);
  function toggle(gameId: number): void {
    const others = opened.filter((id) => id !== gameId);
    amend({ open: (opened.includes(gameId) ? others : [...others, gameId]).join(' ') });
  }
  return [opened, toggle];
}
