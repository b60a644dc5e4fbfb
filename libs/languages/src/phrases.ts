import type { Tier } from '@restat/stats';
import type { TFunction } from 'i18next';
import type en from './phrases/en.ts';

declare module 'i18next' {
  interface CustomTypeOptions {
    resources: { translation: typeof en };
  }
}

/** Gives a phrase in one language, as in `t('gameCount', { count: 3 })`. */
export type Translate = TFunction;

/** Such as "Diamond 2". */
export function tierLabel({ name, division }: Tier, t: Translate): string {
  return [t(`tier.${name}`), division].filter(Boolean).join(' ');
}

/** A player's tier, or why they have none. */
export function standingLabel(
  { standing, standingUnknown }: { standing: { tier: Tier } | null; standingUnknown: boolean },
  t: Translate,
): string {
  if (standing) return tierLabel(standing.tier, t);
  return t(standingUnknown ? 'profile.rankUnknown' : 'profile.unranked');
}
