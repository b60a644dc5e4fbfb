import type { Characters } from '@restat/contracts';
import { MODES, TIERS } from '@restat/stats';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { useCharacters } from '../api/queries.ts';
import { Segments, Select } from '../controls/choices.tsx';
import { Loaded } from '../controls/states.tsx';
import { useTitle } from '../shell/title.ts';
import { useUrlParameters } from '../storage/url-parameters.ts';
import { CharacterTable, type Column, COLUMNS, FEW_GAMES, orderOf } from './character-table.tsx';

const PERIODS = ['7', '30', '90'] as const;
const SAMPLED_MODES = MODES.filter((mode) => mode !== 'unknown');
/** The two top tiers depend on a ladder place, which a game does not record. */
const SAMPLED_TIERS = TIERS.slice(1, TIERS.indexOf('titan'));
const ALL_COLUMNS = Object.keys(COLUMNS) as Column[];

export function CharactersPage(): ReactNode {
  const { t } = useTranslation();
  const { choice, change } = useUrlParameters();
  const days = choice('days', PERIODS) ?? '30';
  const mode = choice('mode', SAMPLED_MODES) ?? 'ranked';
  const tier = mode === 'ranked' ? choice('tier', SAMPLED_TIERS) : undefined;
  const query = useCharacters({ days, mode, tier });
  const rows = query.data?.characters ?? [];
  const columns = ALL_COLUMNS.filter((column) => rows.some((row) => row[column] !== null));
  const sortedBy = choice('sort', columns) ?? 'pickRate';
  useTitle(t('characters.title'));

  return (
    <div className="page">
      <div className="page-heading">
        <h1>{t('characters.title')}</h1>
        {query.data && (
          <p className="muted">
            {t('characters.sample', { games: t('gameCount', { count: query.data.games }) })}
          </p>
        )}
      </div>
      <div className="row">
        <Segments
          label={t('filter.mode')}
          value={mode}
          options={SAMPLED_MODES.map((value) => ({ value, label: t(`mode.${value}`) }))}
          onChange={(value) => change({ mode: value })}
        />
        <Select
          label={t('filter.period')}
          value={days}
          options={PERIODS.map((value) => ({ value, label: t('filter.days', { days: value }) }))}
          onChange={(value) => change({ days: value })}
        />
        {mode === 'ranked' && (
          <Select
            label={t('figure.tier')}
            value={tier ?? ''}
            options={[
              { value: '', label: t('filter.allTiers') },
              ...SAMPLED_TIERS.map((value) => ({
                value,
                label: t('filter.tierAndUp', { tier: t(`tier.${value}`) }),
              })),
            ]}
            onChange={(value) => change({ tier: value })}
          />
        )}
      </div>
      <div className="card panel all-characters">
        <Loaded query={query} height={640}>
          {() => (
            <CharacterTable
              rows={bestFirst(rows, sortedBy)}
              columns={columns}
              sorting={{ by: sortedBy, onSort: (sort) => change({ sort }) }}
            />
          )}
        </Loaded>
      </div>
      {rows.some(({ games }) => games < FEW_GAMES) && (
        <small>{t('characters.fewGames', { games: t('gameCount', { count: FEW_GAMES }) })}</small>
      )}
    </div>
  );
}

/** Small samples go last, or one lucky game would top every ranking. */
function bestFirst(rows: Characters['characters'], column: Column): Characters['characters'] {
  const direction = orderOf(column) === 'ascending' ? 1 : -1;
  return [...rows].sort(
    (a, b) =>
      Number(a.games < FEW_GAMES) - Number(b.games < FEW_GAMES) ||
      direction * ((a[column] ?? 0) - (b[column] ?? 0)),
  );
}
