import type { CharacterSample, CharactersQuery } from '@restat/contracts';
import { MODES, TIERS } from '@restat/stats';
import type { ReactNode } from 'react';
import { useSearchParams } from 'react-router';
import { Segments, Select } from '../controls/choices.tsx';
import { useFormat } from '../language/format.ts';
import { useTranslation } from '../language/translation.ts';
import { useUrlParameters } from '../storage/url-parameters.ts';

const PERIODS = ['7', '30', '90'] as const;
const SAMPLED_MODES = MODES.filter((mode) => mode !== 'unknown');
/** The two top tiers depend on a ladder place, which a game does not record. */
const SAMPLED_TIERS = TIERS.filter((tier) => tier !== 'titan' && tier !== 'immortal');

/** Which games the address asks for. By default, the newest patch's ranked ones. */
export function useSample(): Partial<CharactersQuery> {
  const { choice } = useUrlParameters();
  const patch = /^\d{1,3}\.\d{1,3}$/.exec(useSearchParams()[0].get('patch') ?? '')?.[0];
  const [mode, days] = [choice('mode', SAMPLED_MODES), choice('days', PERIODS)];
  const ranked = (mode ?? 'ranked') === 'ranked';
  return {
    mode,
    days,
    patch: patch ?? (days ? undefined : 'latest'),
    tier: ranked ? choice('tier', SAMPLED_TIERS) : undefined,
    onlyTier: ranked ? choice('onlyTier', SAMPLED_TIERS) : undefined,
  };
}

/** A character's page. It keeps the tier list's whole query, so that the way back finds it as it was. */
export function characterPath(
  { characterCode, weaponCode }: { characterCode: number; weaponCode: number },
  search: string,
): string {
  return `/characters/${characterCode}/${weaponCode}${search}`;
}

export function SampleFilters({ patches = [] }: { patches?: readonly string[] }): ReactNode {
  const { t } = useTranslation();
  const { change } = useUrlParameters();
  const { mode = 'ranked', days = '30', patch: asked, tier, onlyTier } = useSample();
  const patch = asked === 'latest' ? patches[0] : asked;
  const listed = patch && !patches.includes(patch) ? [patch, ...patches] : patches;
  /** An option's value is `name=value`, and takes the place of both parameters. */
  const choose = (first: string, second: string) => (option: string) =>
    change({ [first]: '', [second]: '', ...Object.fromEntries(new URLSearchParams(option)) });

  return (
    <div className="row">
      <Segments
        label={t('filter.mode')}
        value={mode}
        options={SAMPLED_MODES.map((value) => ({ value, label: t(`mode.${value}`) }))}
        onChange={(value) => change({ mode: value })}
      />
      <Select
        label={t('filter.period')}
        value={patch ? `patch=${patch}` : `days=${days}`}
        options={[
          ...listed.map((name) => ({
            value: `patch=${name}`,
            label: t('characters.patch', { name }),
          })),
          ...PERIODS.map((days) => ({ value: `days=${days}`, label: t('filter.days', { days }) })),
        ]}
        onChange={choose('patch', 'days')}
      />
      {mode === 'ranked' && (
        <Select
          label={t('figure.tier')}
          value={onlyTier ? `onlyTier=${onlyTier}` : tier ? `tier=${tier}` : ''}
          options={[
            { value: '', label: t('filter.allTiers') },
            ...SAMPLED_TIERS.slice(1).map((name) => ({
              value: `tier=${name}`,
              label: t('filter.tierAndUp', { tier: t(`tier.${name}`) }),
            })),
            ...SAMPLED_TIERS.slice(0, -1).map((name) => ({
              value: `onlyTier=${name}`,
              label: t('characters.onlyTier', { tier: t(`tier.${name}`) }),
            })),
          ]}
          onChange={choose('tier', 'onlyTier')}
        />
      )}
    </div>
  );
}

/** Says what the figures count. */
export function SampleText({ sample }: { sample: CharacterSample }): ReactNode {
  const { t } = useTranslation();
  const format = useFormat();
  const { games, period, coverage } = sample;
  if (!period) return null;
  return [
    t('characters.sample', {
      count: games,
      from: format.calendarDay(period.firstDay),
      to: format.calendarDay(period.lastDay),
    }),
    coverage
      ? t('characters.coverage', { share: format.percent(coverage) })
      : t('characters.noCoverage'),
  ].join(' ');
}
