import type { Summary, Totals } from '@restat/stats';
import { type ReactNode, useState } from 'react';
import { Portrait } from '../art/portrait.tsx';
import { Panel } from '../controls/panel.tsx';
import { Table } from '../controls/table.tsx';
import { RpChange } from '../games/figures.tsx';
import { per, useFormat } from '../language/format.ts';
import { useNames } from '../language/names.ts';
import { useTranslation } from '../language/translation.ts';

const FIRST_CHARACTERS = 6;

export function CharacterBreakdown({ summary }: { summary: Summary }): ReactNode {
  const { t } = useTranslation();
  const names = useNames();
  const [all, setAll] = useState(false);
  const { characters } = summary;
  if (characters.length === 0) return null;
  return (
    <Panel
      title={t('characters.title')}
      note={sumsSeasons(summary) && t('profile.rpOfSeasons')}
      aside={
        characters.length > FIRST_CHARACTERS && (
          <button className="link" aria-expanded={all} onClick={() => setAll(!all)}>
            {all ? t('shell.showFewer') : t('shell.showAll', { total: characters.length })}
          </button>
        )
      }
    >
      <TotalsTable
        subject={t('figure.character')}
        rows={characters.slice(0, all ? undefined : FIRST_CHARACTERS).map((totals) => ({
          key: totals.characterCode,
          name: names.character(totals.characterCode),
          picture: <Portrait code={totals.characterCode} />,
          ...totals,
        }))}
      />
    </Panel>
  );
}

export function ModeBreakdown({ summary }: { summary: Summary }): ReactNode {
  const { t } = useTranslation();
  const { modes } = summary;
  if (modes.length < 2) return null;
  return (
    <Panel title={t('profile.modes')} note={sumsSeasons(summary) && t('profile.rpOfSeasons')}>
      <TotalsTable
        subject={t('filter.mode')}
        rows={modes.map((one) => ({ ...one, key: one.mode, name: t(`mode.${one.mode}`) }))}
      />
    </Panel>
  );
}

/** Whether the tables' RP is not that of the tile and the chart, which cover one season. */
function sumsSeasons({ totals, rpSeason }: Summary): boolean {
  return rpSeason !== null && rpSeason.rpChange !== totals.rpChange;
}

interface TotalsTableProps {
  subject: string;
  rows: (Totals & { key: string | number; name: string; picture?: ReactNode })[];
}

function TotalsTable({ subject, rows }: TotalsTableProps): ReactNode {
  const { t } = useTranslation();
  const { percent, tenths, whole } = useFormat();
  const withRp = rows.some(({ rpChange }) => rpChange !== null);
  return (
    <Table
      className="compact totals-table"
      rows={rows}
      keyOf={({ key }) => key}
      columns={[
        {
          header: subject,
          fill: true,
          cell: ({ name, picture, games }) => (
            <span className="labelled">
              {picture}
              <span className="stack">
                <b>{name}</b>
                <small>{t('gameCount', { count: games })}</small>
              </span>
            </span>
          ),
        },
        withRp && { header: 'RP', cell: ({ rpChange }) => <RpChange change={rpChange} /> },
        { header: t('figure.winRate'), cell: ({ wins, games }) => percent(per(wins, games)) },
        { header: t('figure.averagePlacement'), cell: (one) => tenths(one.averagePlacement) },
        { header: t('figure.averageDamage'), cell: (one) => whole(per(one.damage, one.games)) },
      ]}
    />
  );
}
