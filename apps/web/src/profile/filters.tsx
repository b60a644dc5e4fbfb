import type { FilterQuery, Profile } from '@restat/contracts';
import { ALL_SEASONS, profileFilter } from '@restat/contracts/pages';
import type { GameFilter } from '@restat/stats';
import type { ReactNode } from 'react';
import { useSearchParams } from 'react-router';
import { Segments, Select } from '../controls/choices.tsx';
import { useNames } from '../language/names.ts';
import { useTranslation } from '../language/translation.ts';
import { useUrlParameters } from '../storage/url-parameters.ts';

/** The filters in the address, as the API takes them. */
export function useFilterQuery(): FilterQuery {
  return profileFilter(useSearchParams()[0]);
}

/** The filter in force, and a way to change parts of it. An empty value removes its part. */
export function useGameFilter({
  opening,
}: Profile): [GameFilter, (changes: Partial<Record<keyof GameFilter, string>>) => void] {
  const { change } = useUrlParameters();
  const query = useFilterQuery();
  const filter: GameFilter = query.scope
    ? { season: opening.season ?? undefined, mode: opening.mode ?? undefined }
    : query;
  return [
    filter,
    (changes) => {
      const { season = '', mode = '', character = '' } = { ...filter, ...changes };
      const next = { season: String(season), mode, character: String(character) };
      if (!Object.values(next).some(Boolean)) next.season = ALL_SEASONS;
      change({ ...next, open: '' });
    },
  ];
}

function isEmpty({ season, mode, character }: GameFilter): boolean {
  return (season ?? mode ?? character) === undefined;
}

export function Filters({ profile }: { profile: Profile }): ReactNode {
  const { t } = useTranslation();
  const names = useNames();
  const { played } = profile;
  const { scope } = useFilterQuery();
  const [filter, change] = useGameFilter(profile);
  const { season, mode, character } = filter;
  return (
    <div className="row profile-filters">
      <Segments
        label={t('filter.mode')}
        {...choices(played.modes, mode, t('filter.all'), (value) => t(`mode.${value}`))}
        onChange={(value) => change({ mode: value })}
      />
      <Select
        label={t('filter.mode')}
        {...choices(played.modes, mode, t('filter.allModes'), (value) => t(`mode.${value}`))}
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
      {!scope && !isEmpty(filter) && (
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
