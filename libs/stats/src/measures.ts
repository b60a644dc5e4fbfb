/**
 * What a player's game is held against others' by, with the game's key for each. A line here gives
 * every detail that total, and every character its spread; `restat rebuild` fills it in for old
 * games. Add at the end: Postgres holds them by position.
 */
export const MEASURES = {
  damageDealt: 'damageToPlayer',
  damageTaken: 'damageFromPlayer',
  /** Nearly all of it is of oneself. */
  healing: 'healAmount',
  shielding: 'protectAbsorb',
  vision: 'viewContribution',
  hunting: 'monsterKill',
  credits: 'totalGainVFCredit',
  allyHealing: 'teamRecover',
} as const;

export type Measure = keyof typeof MEASURES;

export const MEASURE_NAMES = Object.keys(MEASURES) as Measure[];

export function byMeasure<T>(valueOf: (name: Measure, index: number) => T): Record<Measure, T> {
  const values = {} as Record<Measure, T>;
  MEASURE_NAMES.forEach((name, index) => (values[name] = valueOf(name, index)));
  return values;
}

/** Totals grow with survival, so rates are what is compared. Null for a game of under a minute. */
export function perMinute(total: number | null, durationSeconds: number): number | null {
  return total === null || durationSeconds < 60 ? null : (total * 60) / durationSeconds;
}
