import type { GroupList } from '@restat/contracts';
import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { groupPath, request } from '../api/request.ts';
import { Icon } from '../art/icon.tsx';
import { useTranslation } from '../language/translation.ts';

/** The site's groups, as a row of the home page. */
export function GroupLinks(): ReactNode {
  const { t } = useTranslation();
  const { data } = useQuery({
    queryKey: ['groups'],
    queryFn: () => request<GroupList>('/api/groups'),
  });
  if (!data?.groups.length) return null;
  return (
    <nav className="row shortcuts" aria-label={t('group.groups')}>
      <small>
        <Icon name="people" />
        {t('group.groups')}
      </small>
      {data.groups.map(({ slug, name }) => (
        <Link key={slug} className="player-link" to={groupPath(slug)}>
          {name}
        </Link>
      ))}
    </nav>
  );
}
