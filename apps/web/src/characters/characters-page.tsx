import type { CharacterRow, Characters } from '@restat/contracts';
import { GRADE_EDGES, MIN_GRADED_GAMES } from '@restat/stats';
import type { ReactNode } from 'react';
import { useLocation } from 'react-router';
import { useCharacters } from '../api/queries.ts';
import { Segments, Select } from '../controls/choices.tsx';
import { Panel } from '../controls/panel.tsx';
import { Blank, Loaded } from '../controls/states.tsx';
import { useNames } from '../language/names.ts';
import { useTranslation } from '../language/translation.ts';
import { useTitle } from '../shell/title.ts';
import { useUrlParameters } from '../storage/url-parameters.ts';
import { CharacterTable, Sideways } from './character-table.tsx';
import { type Column, FEW_GAMES, filledColumns, sorted } from './columns.tsx';
import { EdgeChart } from './edge-chart.tsx';
import { matchesName } from './name-search.ts';
import { SampleFilters, SampleText, useSample } from './sample-filters.tsx';

const VIEWS = ['table', 'chart'] as const;

export function CharactersPage(): ReactNode {
  const { t, catalog } = useTranslation();
  const { choice, text, change, amend } = useUrlParameters();
  const query = useCharacters(useSample());
  const names = useNames();
  const typed = text('find');
  const roles = Object.entries(catalog?.roles ?? {});
  const role = choice('role', Object.keys(catalog?.roles ?? {}));
  useTitle(t('characters.title'));

  const matches = ({ characterCode, weaponCode }: CharacterRow): boolean =>
    matchesName(`${names.character(characterCode)} ${names.weapon(weaponCode)}`, typed) &&
    (!role || catalog?.characterRoles[characterCode]?.includes(role) === true);

  return (
    <div className="page">
      <div className="page-heading">
        <h1>{t('characters.tierList')}</h1>
        {query.data && !query.isPlaceholderData && (
          <p className="muted">
            <SampleText sample={query.data} />
          </p>
        )}
      </div>
      <SampleFilters patches={query.data?.patches} />
      <div className="row character-search">
        <input
          className="input"
          type="search"
          aria-label={t('characters.search')}
          placeholder={t('characters.search')}
          value={typed}
          onChange={(event) => amend({ find: event.target.value })}
        />
        {roles.length > 0 && (
          <Select
            label={t('characters.role')}
            value={role ?? ''}
            options={[
              { value: '', label: t('characters.allRoles') },
              ...roles.map(([value, label]) => ({ value, label })),
            ]}
            onChange={(value) => change({ role: value })}
          />
        )}
      </div>
      <Loaded query={query} height={640}>
        {(list) => <TierList list={list} matching={list.characters.filter(matches)} />}
      </Loaded>
    </div>
  );
}

function TierList({ list, matching }: { list: Characters; matching: CharacterRow[] }): ReactNode {
  const { t } = useTranslation();
  const { choice, change } = useUrlParameters();
  const { search } = useLocation();
  const columns = filledColumns(list.characters);
  const graded = list.characters.filter(({ grade }) => grade);
  const isThin = columns.includes('edge') && graded.length < list.characters.length / 2;
  const view = choice('view', VIEWS) ?? 'table';
  const sorting = {
    // In a thin sample only the most played have a grade, and they would lead however poor it is.
    by: choice('sort', columns) ?? (isThin ? 'edge' : graded.length > 0 ? 'grade' : 'pickRate'),
    reversed: choice('order', ['reversed']) !== undefined,
  };
  const onSort = (sort: Column): void =>
    change({ sort, order: sort === sorting.by && !sorting.reversed ? 'reversed' : '' });

  return (
    <div className="tier-list">
      {columns.includes('edge') && (
        <div className="row">
          <small>
            {t('characters.edgeInShort')}
            {isThin && <ThinSample graded={graded.length} all={list.characters.length} />}
          </small>
          {graded.length > 0 && (
            <Segments
              label={t('profile.view')}
              value={view}
              options={VIEWS.map((value) => ({ value, label: t(`characters.view.${value}`) }))}
              onChange={(value) => change({ view: value })}
            />
          )}
        </div>
      )}
      {matching.length === 0 && list.games > 0 ? (
        <div className="card">
          <Blank title={t('characters.noMatches')} />
        </div>
      ) : view === 'chart' && graded.length > 0 ? (
        <Panel title={t('characters.chart')} note={t('characters.chartHint')}>
          <div className="panel-body">
            <EdgeChart rows={graded} matching={matching} />
          </div>
        </Panel>
      ) : (
        <div className="card panel all-characters">
          <Sideways label={t('characters.tierList')}>
            <CharacterTable
              rows={sorted(matching, sorting)}
              columns={columns}
              search={search}
              sorting={{ ...sorting, onSort }}
            />
          </Sideways>
        </div>
      )}
      {list.games > 0 && (
        <Panel title={t('characters.method')}>
          <div className="panel-body method">
            {columns.includes('edge') ? (
              <>
                <p>{t('characters.edgeMeans')}</p>
                <p>{t('characters.gradeMeans', { ...GRADE_EDGES, games: MIN_GRADED_GAMES })}</p>
              </>
            ) : (
              <p>{t('characters.rankedOnly')}</p>
            )}
            {list.change && columns.includes('edgeChange') && (
              <p>{t('characters.changeMeans', list.change)}</p>
            )}
            {list.characters.some(({ games }) => games < FEW_GAMES) && (
              <p>{t('characters.fewGames', { games: t('gameCount', { count: FEW_GAMES }) })}</p>
            )}
          </div>
        </Panel>
      )}
    </div>
  );
}

/** As on a patch's first day, or in a high tier. */
function ThinSample(counts: { graded: number; all: number }): ReactNode {
  const { t } = useTranslation();
  const sample = useSample();
  const { change } = useUrlParameters();
  const canWiden = sample.patch === 'latest' || sample.days === '7';
  return (
    <span className="thin-sample">
      {t('characters.fewGrades', counts)}{' '}
      {canWiden && (
        <button onClick={() => change({ patch: '', days: '30' })}>{t('characters.widen')}</button>
      )}
    </span>
  );
}
