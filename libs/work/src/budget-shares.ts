import type { Config } from '@restat/runtime';

/** The most of the key's calls that each kind of work takes, where a lane's priority does not bound it. */
export const BUDGET_SHARES = {
  channels: 0.2,
  /** Apart from channels, so that overlays, which anyone can make, cannot slow those. */
  overlays: 0.1,
  groups: 0.2,
  /** Asking whether the game's maintenance is over. */
  maintenance: 0.1,
  /** Asking whether the census has anything new to read: one call a minute on a personal key. */
  idleCensus: 1 / 60,
};

/** How long a share of the budget takes to pay for this many calls. */
export function shareMs(
  { ER_API_RPS }: Pick<Config, 'ER_API_RPS'>,
  share: keyof typeof BUDGET_SHARES,
  calls = 1,
): number {
  return (1000 * calls) / (BUDGET_SHARES[share] * ER_API_RPS);
}
