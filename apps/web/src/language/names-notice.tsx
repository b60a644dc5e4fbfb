import type { UseQueryResult } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { hasNames } from '../api/queries.ts';
import { Notice } from '../controls/states.tsx';
import { useTranslation } from './translation.ts';

interface NamesNoticeProps {
  query: UseQueryResult<{ characters: object }>;
  of: 'catalog' | 'glossary';
}

/** Says why a page shows codes in place of the game's names. They are asked for until they come. */
export function NamesNotice({ query, of }: NamesNoticeProps): ReactNode {
  const { t } = useTranslation();
  // A query that is tried again forgets its error, but the names are still missing.
  const failed = query.data === undefined && query.errorUpdateCount > 0;
  if (!failed && (query.data === undefined || hasNames(query.data))) return null;
  return (
    <Notice busy>
      <p>{t(failed ? `unnamed.failed.${of}` : 'unnamed.notFetched')}</p>
    </Notice>
  );
}
