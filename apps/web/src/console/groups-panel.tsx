import './groups-panel.css';
import type { AdminGroup, AdminGroups, SavedGroup } from '@restat/contracts';
import { groupBy } from '@restat/stats';
import { useQuery } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import { Link } from 'react-router';
import { groupPath } from '../api/request.ts';
import { Panel } from '../controls/panel.tsx';
import { Loaded } from '../controls/states.tsx';
import { ActionButton } from './action-button.tsx';
import { callAdmin, STATUS_KEY } from './admin-api.ts';
import { GroupForm } from './group-form.tsx';
import { age } from './units.ts';

const POLL_MS = 2000;

export function GroupsPanel(): ReactNode {
  const query = useQuery({
    queryKey: [...STATUS_KEY, 'groups'],
    queryFn: () => callAdmin<AdminGroups>({ path: '/groups' }),
    refetchInterval: POLL_MS,
    retry: false,
    gcTime: 0,
  });
  const [editing, setEditing] = useState<{ group?: AdminGroup }>();
  const [saved, setSaved] = useState<SavedGroup>();
  return (
    <Panel
      title="Groups"
      aside={
        <button className="button" onClick={() => setEditing({})}>
          New group
        </button>
      }
    >
      <Loaded query={query} height={80}>
        {({ groups, pace }) => (
          <div className="panel-body">
            {groups.map((group) => (
              <GroupEntry key={group.slug} group={group} onEdit={() => setEditing({ group })} />
            ))}
            {Boolean(saved?.erased.length) && (
              <p className="bad" role="status">
                Left out, because they were erased: {saved?.erased.join(', ')}
              </p>
            )}
            {groups.length > 0 ? (
              <Pace pace={pace} />
            ) : (
              <p className="muted">A group gives a list of players a page, and posts to Discord.</p>
            )}
          </div>
        )}
      </Loaded>
      {editing && (
        <GroupForm {...editing} onSaved={setSaved} onClose={() => setEditing(undefined)} />
      )}
    </Panel>
  );
}

function GroupEntry({ group, onEdit }: { group: AdminGroup; onEdit: () => void }): ReactNode {
  const { slug, name, members, discord, posts } = group;
  const named = (status: AdminGroup['members'][number]['status']): string[] =>
    members.filter((member) => member.status === status).map(({ nickname }) => nickname);
  const [awaited, notFound, renamed] = [named('awaited'), named('not_found'), named('renamed')];
  const count = named('found').length + renamed.length;
  const facts = [
    `${count} ${count === 1 ? 'member' : 'members'}`,
    awaited.length > 0 && `${awaited.length} being looked up`,
    discord.on ? `posts ${posts.join(', ') || 'nothing'} to Discord` : 'no webhook',
  ];
  const faults = [
    notFound.length > 0 && `The game knows no player named ${notFound.join(', ')}.`,
    renamed.length > 0 && `Renamed or deleted: ${renamed.join(', ')}. Add their new nicknames.`,
    ...[...groupBy(members, ({ fault }) => fault)].map(
      ([fault, alike]) => fault && `${alike.map(({ nickname }) => nickname).join(', ')}: ${fault}.`,
    ),
    discord.fault &&
      (discord.on
        ? `The last post failed. ${discord.fault}.`
        : `The webhook was turned off. ${discord.fault}. Edit the group to give it a new one.`),
  ];
  return (
    <div className="group-entry" role="group" aria-label={name}>
      <Link className="link" to={groupPath(slug)}>
        {name}
      </Link>
      <small>{facts.filter(Boolean).join(' · ')}</small>
      {faults.filter(Boolean).map((fault) => (
        <p key={String(fault)} className="bad">
          {fault}
        </p>
      ))}
      <div className="row">
        <button className="button" onClick={onEdit}>
          Edit
        </button>
        {discord.on && (
          <ActionButton path={`${groupPath(slug)}/test-post`} done={() => 'Posted.'}>
            Send a test post
          </ActionButton>
        )}
        <ActionButton
          method="DELETE"
          path={groupPath(slug)}
          warning={`Delete the group ${name}? Its members’ games stay.`}
        >
          Delete
        </ActionButton>
      </div>
    </div>
  );
}

function Pace({ pace }: Pick<AdminGroups, 'pace'>): ReactNode {
  const share = `${pace.budgetShare * 100}% of the budget`;
  return (
    <p className="muted">
      Members who are playing ({pace.playing}) are renewed every{' '}
      <b>{age(pace.playingSeconds * 1000)}</b>, and idle ones ({pace.idle}) every{' '}
      <b>{age(pace.idleSeconds * 1000)}</b>.{' '}
      {pace.playingSeconds > pace.wantedSeconds
        ? `That is longer than GROUP_RENEW_SECONDS, to keep all groups within ${share}.`
        : `All groups together keep within ${share}.`}
    </p>
  );
}
