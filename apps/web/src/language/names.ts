import type { CatalogReply } from '@restat/contracts';
import { tierLabel, type Translate } from '@restat/languages';
import type { Tier } from '@restat/stats';
import { useTranslation } from './translation.ts';

export interface DisplayNames {
  character: (code: number) => string;
  /** What stands for a character in its drawn portrait. */
  initials: (code: number) => string;
  weapon: (code: number) => string;
  item: (code: number) => string;
  trait: (code: number) => string;
  tacticalSkill: (code: number) => string;
  season: (id: number) => string;
  server: (code: number) => string;
  tier: (tier: Tier) => string;
}

export function useNames(): DisplayNames {
  return useTranslation().names;
}

/** Names from the game's own data. A code that it lacks gets a readable stand-in. */
export function displayNames(catalog: CatalogReply | undefined, t: Translate): DisplayNames {
  return {
    character: (code) => catalog?.characters[code] || t('unnamed.character', { code }),
    initials: (code) =>
      catalog?.characters[code]?.match(/\p{Script=Latin}{1,2}|\p{L}/u)?.[0] ?? String(code),
    weapon: (code) => catalog?.weapons[code] || t('unnamed.weapon', { code }),
    item: (code) => catalog?.items[code] || t('unnamed.item', { code }),
    trait: (code) => catalog?.traits[code] || t('unnamed.trait', { code }),
    tacticalSkill: (code) => catalog?.tacticalSkills[code] || t('unnamed.tacticalSkill', { code }),
    season(id) {
      const season = catalog?.seasons.find((known) => known.id === id);
      if (!season) return t('unnamed.season', { code: id });
      return t(season.preseason ? 'preseason' : 'season', { number: season.number });
    },
    server: (code) => t(`server.${code}`, { defaultValue: t('unnamed.server', { code }) }),
    tier: (tier) => tierLabel(tier, t),
  };
}
