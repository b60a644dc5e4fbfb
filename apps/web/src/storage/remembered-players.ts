import { storedValue } from './stored-value.ts';

const MAX_RECENT = 8;

export const recentPlayers = storedValue<string[]>('recent', []);
export const favouritePlayers = storedValue<string[]>('favourites', []);

export function rememberVisit(nickname: string): void {
  const others = recentPlayers.get().filter((name) => name !== nickname);
  recentPlayers.set([nickname, ...others].slice(0, MAX_RECENT));
}

export function forgetPlayer(nickname: string): void {
  for (const list of [recentPlayers, favouritePlayers])
    list.set(list.get().filter((name) => name.toLowerCase() !== nickname.toLowerCase()));
}

export function toggleFavourite(nickname: string): void {
  const names = favouritePlayers.get();
  favouritePlayers.set(
    names.includes(nickname) ? names.filter((name) => name !== nickname) : [...names, nickname],
  );
}
