import { mix, Random } from '../random.ts';
import type { Account } from './account.ts';
import { MODES, type Game } from './game.ts';
import { seasonStartMs } from './seasons.ts';
import { serverOf } from './servers.ts';

/** Ranked games for the stats of a season whose own games are gone. The player is in seat 0. */
export function gamesOfPastSeason(account: Account, seasonId: number): Game[] {
  const random = new Random(mix(account.number, -seasonId));
  return Array.from({ length: random.between(40, 180) }, () => ({
    id: 0,
    seed: random.below(2 ** 31),
    mode: MODES.ranked,
    startMs: seasonStartMs(seasonId),
    lengthSeconds: 1320,
    accounts: [account],
    server: serverOf(account),
    parties: [],
    bots: 0,
    botsHaveRows: true,
    leaverSeat: -1,
  }));
}
