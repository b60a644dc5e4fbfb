import type { RpDetail } from './detail.ts';
import type { Game } from './game.ts';
import type { TierLines } from './tier-lines.ts';
import { placeOfTier, tierOf } from './tier.ts';

export const RP_REASONS = ['gambit', 'promotion', 'demotion', 'other'] as const;

export interface RpAdjustment {
  reason: (typeof RP_REASONS)[number];
  amount: number;
}

/** Given on reaching a tier, and taken on dropping out of one. */
const TIER_STEP_RP = 50;

/** What makes up a game's RP change beyond what was earned, less the entry cost. */
export function rpAdjustments(
  { rpChange, rpAfter }: Pick<Game, 'rpChange' | 'rpAfter'>,
  { earned, entryCost, gambit }: Pick<RpDetail, 'earned' | 'entryCost'> & { gambit: boolean },
  lines: TierLines,
): RpAdjustment[] {
  if (rpChange === null || earned === null || entryCost === null) return [];
  const plain = earned - entryCost;
  const doubled = gambit ? plain : 0;
  const rest = rpChange - plain - doubled;
  const heightAt = (rp: number): number => placeOfTier(tierOf(lines, rp).name);
  const climbed = rpAfter === null ? 0 : heightAt(rpAfter) - heightAt(rpAfter - rpChange);
  const crossing = climbed > 0 ? 'promotion' : 'demotion';
  const adjustments: RpAdjustment[] = [
    { reason: 'gambit', amount: doubled },
    { reason: rest === Math.sign(climbed) * TIER_STEP_RP ? crossing : 'other', amount: rest },
  ];
  return adjustments.filter(({ amount }) => amount !== 0);
}
