import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { Icon } from '../art/icon.tsx';
import { useReasonText } from '../controls/states.tsx';
import { useNote } from '../drawing/drawn.ts';
import type { Reason } from '../language/problems.ts';
import { useTranslation } from '../language/translation.ts';
import { useTitle } from './title.ts';

/** A whole page for an address that leads nowhere. */
export function DeadEnd({ reason }: { reason: Reason }): ReactNode {
  const { t } = useTranslation();
  const reasonText = useReasonText();
  useTitle(t('shell.notFound'));
  useNote({ missing: true });
  return (
    <div className="card blank">
      <Icon name="search" />
      <h1>{t('shell.notFound')}</h1>
      <p className="muted">{reasonText(reason)}</p>
      <Link className="button" to="/">
        {t('shell.home')}
      </Link>
    </div>
  );
}
