import type { Account } from './account.ts';
import { seasonAt } from './seasons.ts';
import { isPublished } from './visibility.ts';
import type { World } from './world.ts';

export interface Standing {
  account: Account;
  rp: number;
}

const SERVERS = [
  { code: 10, name: 'Asia' },
  { code: 10, name: 'Asia' },
  { code: 17, name: 'Asia2' },
  { code: 18, name: 'Asia3' },
];

export function serverOf(number: number): { code: number; name: string } {
  return SERVERS[number % SERVERS.length]!;
}

/** RP as far as published games show it; undefined for a player who is not on that ladder. */
export function rpIn(account: Account, seasonId: number, nowMs: number): number | undefined {
  account.catchUp?.();
  if (!account.ranked || account.deleted) return undefined;
  if (seasonId === seasonAt(nowMs)) {
    const latest = account.games.at(-1);
    if (!latest?.rp) return account.rp;
    const seat = latest.accounts.indexOf(account);
    return isPublished(latest, seat, nowMs) ? account.rp : latest.rp[2 * seat];
  }
  const last = account.games.findLast((game) => game.rp && seasonAt(game.startMs) === seasonId);
  return last?.rp?.[2 * last.accounts.indexOf(account) + 1];
}

/** Everyone on a season's ladder, in no order. */
export function standingsIn(world: World, seasonId: number): Standing[] {
  const nowMs = world.now();
  const standings: Standing[] = [];
  for (const account of world.accounts.values()) {
    const rp = rpIn(account, seasonId, nowMs);
    if (rp !== undefined) standings.push({ account, rp });
  }
  return standings;
}

/** Players with equal RP share a rank. */
export function rankAmong(standings: Standing[], rp: number): number {
  return standings.reduce((rank, other) => (other.rp > rp ? rank + 1 : rank), 1);
}

export function onServer(standings: Standing[], serverCode: number): Standing[] {
  return standings.filter(({ account }) => serverOf(account.number).code === serverCode);
}
