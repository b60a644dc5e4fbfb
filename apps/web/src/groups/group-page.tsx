import './group.css';
import type { Group } from '@restat/contracts';
import type { ReactNode } from 'react';
import { useParams } from 'react-router';
import { useServerNow } from '../api/server-clock.ts';
import { PlayerLink } from '../controls/player-link.tsx';
import { Loaded, Notice } from '../controls/states.tsx';
import { useNote } from '../drawing/drawn.ts';
import { useFormat } from '../language/format.ts';
import { useTranslation } from '../language/translation.ts';
import { DeadEnd } from '../shell/dead-end.tsx';
import { groupFacts } from '../shell/previews.ts';
import { useTitle } from '../shell/title.ts';
import { GroupGames } from './group-games.tsx';
import { GroupLadder } from './group-ladder.tsx';
import { useGroup } from './use-group.ts';

export function GroupPage(): ReactNode {
  const query = useGroup(useParams().slug ?? '');
  if (query.error?.definite) return <DeadEnd reason={query.error.code} />;
  return (
    <Loaded query={query} height={720}>
      {(group) => <GroupBody group={group} behind={query.isError} />}
    </Loaded>
  );
}

function GroupBody({ group, behind }: { group: Group; behind: boolean }): ReactNode {
  const { t } = useTranslation();
  useTitle(group.name);
  useNote({ facts: groupFacts(useTranslation(), group) });
  return (
    <div className="page">
      <div className="page-heading group-heading">
        <h1>{group.name}</h1>
        <p className="muted">{t('group.members', { count: group.members.length })}</p>
      </div>
      {behind && (
        <Notice>
          <p>{t('group.behind')}</p>
        </Notice>
      )}
      {group.awaited > 0 && (
        <Notice busy>
          <p>{t('group.awaited', { count: group.awaited })}</p>
        </Notice>
      )}
      <JustPlayed members={group.members} />
      <div className="group-columns">
        <GroupLadder members={group.members} timeZone={group.timeZone} />
        <GroupGames games={group.games} />
      </div>
    </div>
  );
}

function JustPlayed({ members }: Pick<Group, 'members'>): ReactNode {
  const { t } = useTranslation();
  const format = useFormat();
  const now = useServerNow(10_000);
  const playing = members
    .flatMap(({ nickname, playing, lastGameAt: at }) => (playing && at ? { nickname, at } : []))
    .sort((a, b) => b.at.localeCompare(a.at));
  if (playing.length === 0) return null;
  return (
    <div className="row just-played" role="group" aria-label={t('group.justPlayed')}>
      <b>{t('group.justPlayed')}</b>
      {playing.map(({ nickname, at }) => (
        <span key={nickname} className="card">
          <PlayerLink nickname={nickname} />
          <small>{format.ago(at, now)}</small>
        </span>
      ))}
    </div>
  );
}
