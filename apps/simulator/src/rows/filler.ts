import type { Random } from '../random.ts';
import { Float } from '../wire.ts';
import { ARMOUR, WEAPONS } from '../world/catalog.ts';
import { words } from '../world/words.ts';

/** Invents a value of the right type and size for a key that nothing else depends on. */
export type Filler = (random: Random) => unknown;

const CREDIT_SOURCES = words(`
  PreliminaryPhase TimeElapsedCompensationByMiliSecond TimeElapsedCreditBonusByMiliSecond
  KillChicken KillBat KillBoar KillWolf KillBear KillWildDog KillMutantChicken KillMutantWolf
  KillPlayerMerge KillAssistDivideContribute KioskSpecialMaterial KioskRemoteDroneMySelf`);

function numbered<T>(firstKey: number, length: number, value: () => T): Record<number, T> {
  return Object.fromEntries(Array.from({ length }, (_, index) => [firstKey + index, value()]));
}

export function int(low: number, high: number): Filler {
  return (random) => random.between(low, high);
}

export function float(low: number, high: number): Filler {
  return (random) => new Float(random.between(low * 100, high * 100) / 100);
}

export function list(length: number, low: number, high: number): Filler {
  return (random) => Array.from({ length }, () => random.between(low, high));
}

export function counts(firstKey: number, length: number): Filler {
  return (random) => numbered(firstKey, length, () => random.between(1, 9));
}

export function area(random: Random): string {
  return String(random.between(1, 19) * 10);
}

export const skillLevels = counts(1_001_100, 6);

export function skillOrder(random: Random): unknown {
  return numbered(1, random.between(14, 22), () => 1_001_100 + random.below(6));
}

export function creditSources(random: Random): unknown {
  return Object.fromEntries(CREDIT_SOURCES.map((key) => [key, new Float(random.between(2, 300))]));
}

export function firstItems(random: Random): unknown {
  return { ...[WEAPONS.get(1)!, ...ARMOUR].map((series) => [random.pick(series).code]) };
}
