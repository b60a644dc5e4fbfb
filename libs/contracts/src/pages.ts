import { MODES } from '@restat/stats';
import type { FilterQuery } from './player.ts';

/* What the site's pages and the server that sends them must agree on. */

export function withQuery(path: string, parameters: object): string {
  const given = Object.entries(parameters).filter(([, value]) => (value ?? null) !== null);
  return given.length > 0 ? `${path}?${new URLSearchParams(given)}` : path;
}

export function groupPath(slug: string): string {
  return `/groups/${encodeURIComponent(slug)}`;
}

export function playerPath(nickname: string): string {
  return `/players/${encodeURIComponent(nickname)}`;
}

export function multiPath(nicknames: string[]): string {
  return `/multi?q=${nicknames.map(encodeURIComponent).join(',')}`;
}

/** Anything else in an address counts as absent. */
export function wholeNumberIn(text: string | null): number | undefined {
  return /^\d{1,9}$/.test(text ?? '') ? Number(text) : undefined;
}

/** An address without filters opens on the current ranked season, so "no filter" needs a word. */
export const ALL_SEASONS = 'all';

/** The filters in a profile's address, as the API takes them. */
export function profileFilter(address: URLSearchParams): FilterQuery {
  const season = wholeNumberIn(address.get('season'));
  const mode = MODES.find((known) => known === address.get('mode'));
  const character = wholeNumberIn(address.get('character'));
  return (season ?? mode ?? character) === undefined && address.get('season') !== ALL_SEASONS
    ? { scope: 'opening' }
    : { season, mode, character };
}
