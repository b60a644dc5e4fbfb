import type { Profile } from '@restat/contracts';
import { type GameFilter, MODES } from '@restat/stats';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { Segments, Select } from '../controls/choices.tsx';
import { useNames } from '../language/names.ts';
import { useUrlParameters } from '../storage/url-parameters.ts';

export function useGameFilter(): GameFilter {
  const { choice, wholeNumber } = useUrlParameters();
  return {
    season: wholeNumber('season'),
    mode: choice('mode', MODES),
    character: wholeNumber('character'),
  };
}

export function Filters({ played }: Pick<Profile, 'played'>): ReactNode {
  const { t } = useTranslation();
  const names = useNames();
  const { change } = useUrlParameters();
  const { season, mode, character } = useGameFilter();
  return (
    <div className="row">
      <Segments
        label={t('filter.mode')}
        {...choices(played.modes, mode, t('filter.all'), (value) => t(`mode.${value}`))}
        onChange={(value) => change({ mode: value })}
      />
      <Select
        label={t('filter.season')}
        {...choices(played.seasons, season, t('filter.allSeasons'), names.season)}
        onChange={(value) => change({ season: value })}
      />
      <Select
        label={t('figure.character')}
        {...choices(played.characters, character, t('filter.allCharacters'), names.character)}
        onChange={(value) => change({ character: value })}
      />
      {(season ?? mode ?? character) !== undefined && (
        <button
          className="button quiet"
          onClick={() => change({ season: '', mode: '', character: '' })}
        >
          {t('filter.clear')}
        </button>
      )}
    </div>
  );
}

/** A link can ask for something that was never played; the control still has to show it. */
function choices<Value extends string | number>(
  played: readonly Value[],
  chosen: Value | undefined,
  allLabel: string,
  labelOf: (value: Value) => string,
): { value: string; options: { value: string; label: string }[] } {
  const values = chosen === undefined || played.includes(chosen) ? played : [...played, chosen];
  return {
    value: String(chosen ?? ''),
    options: [
      { value: '', label: allLabel },
      ...values.map((value) => ({ value: String(value), label: labelOf(value) })),
    ],
  };
}
