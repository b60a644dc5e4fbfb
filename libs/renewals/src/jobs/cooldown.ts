import type { Config } from '@restat/runtime';

export function nextRenewAt(renewedAt: number, config: Config): number {
  return renewedAt + config.RENEW_COOLDOWN_SECONDS * 1000;
}

/** False whenever the cooldown is off, even if another machine's clock is ahead. */
export function inCooldown(renewedAt: number, config: Config): boolean {
  return config.RENEW_COOLDOWN_SECONDS > 0 && Date.now() < nextRenewAt(renewedAt, config);
}

/** A name can be taken at any moment, so "no such player" is never kept longer than this. */
const MISS_MEMORY_MS = 30_000;

export function remembersMiss(ageMs: number, config: Config): boolean {
  return ageMs < Math.min(MISS_MEMORY_MS, config.RENEW_COOLDOWN_SECONDS * 1000);
}
