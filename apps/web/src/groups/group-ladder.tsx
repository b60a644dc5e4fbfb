import type { Group, Period } from '@restat/contracts';
import { standingLabel } from '@restat/languages';
import { type ReactNode, useState } from 'react';
import { Emblem } from '../art/emblem.tsx';
import { Segments } from '../controls/choices.tsx';
import { Panel } from '../controls/panel.tsx';
import { PlayerLink } from '../controls/player-link.tsx';
import { Blank } from '../controls/states.tsx';
import { Table } from '../controls/table.tsx';
import { RpChange } from '../games/figures.tsx';
import { useFormat } from '../language/format.ts';
import { useTranslation } from '../language/translation.ts';
import { useUrlParameters } from '../storage/url-parameters.ts';

type Member = Group['members'][number];

/** So that the games are not far below on a phone. */
const FIRST_ROWS = 25;

const SCORES = {
  rp: (member: Member) => member.standing?.rp ?? null,
  today: (member: Member) => member.today.rpChange,
  week: (member: Member) => member.week.rpChange,
};
const ORDERS = ['rp', 'today', 'week'] as const;

export function GroupLadder({ members, timeZone }: Pick<Group, 'members' | 'timeZone'>): ReactNode {
  const { t } = useTranslation();
  const { whole } = useFormat();
  const parameters = useUrlParameters();
  const [all, setAll] = useState(false);
  const order = parameters.choice('by', ORDERS) ?? 'rp';
  const score = (member: Member): number => SCORES[order](member) ?? Number.MIN_SAFE_INTEGER;
  const sorted = members.toSorted((a, b) => score(b) - score(a));
  const placeOf = (member: Member): number | null =>
    SCORES[order](member) === null
      ? null
      : sorted.findIndex((one) => score(one) === score(member)) + 1;
  const partial = members.some((member) => member.week.partial) ? ` ${t('group.partial')}` : '';

  return (
    <Panel
      title={t('group.ladder')}
      note={t('group.periods', { timeZone }) + partial}
      aside={
        <Segments
          label={t('group.order')}
          value={order}
          options={ORDERS.map((value) => ({
            value,
            label: value === 'rp' ? 'RP' : t(`group.${value}`),
          }))}
          onChange={(by) => parameters.change({ by })}
        />
      }
    >
      {members.length === 0 ? (
        <Blank title={t('group.empty')} />
      ) : (
        <Table
          className="group-ladder"
          rows={sorted.slice(0, all ? undefined : FIRST_ROWS)}
          keyOf={({ nickname }) => nickname}
          columns={[
            {
              header: t('figure.rank'),
              className: 'text muted',
              cell: (one) => whole(placeOf(one)),
            },
            { header: t('figure.player'), fill: true, cell: (one) => <MemberLabel member={one} /> },
            { header: 'RP', cell: (one) => <b>{whole(SCORES.rp(one))}</b> },
            { header: t('group.today'), cell: ({ today }) => <Gain period={today} /> },
            { header: t('group.week'), cell: ({ week }) => <Gain period={week} /> },
          ]}
        />
      )}
      {members.length > FIRST_ROWS && (
        <button className="link group-more" onClick={() => setAll(!all)}>
          {all ? t('shell.showFewer') : t('shell.showAll', { total: members.length })}
        </button>
      )}
    </Panel>
  );
}

function MemberLabel({ member }: { member: Member }): ReactNode {
  const { t } = useTranslation();
  return (
    <span className="labelled">
      <Emblem tier={member.standing?.tier.name} />
      <span className="stack">
        <PlayerLink nickname={member.nickname} />
        <small>{standingLabel(member, t)}</small>
      </span>
    </span>
  );
}

function Gain({ period }: { period: Period }): ReactNode {
  const { t } = useTranslation();
  return (
    <>
      <RpChange change={period.rpChange} />
      {period.partial && '*'}
      {period.games > 0 && <small>{t('gameCount', { count: period.games })}</small>}
    </>
  );
}
