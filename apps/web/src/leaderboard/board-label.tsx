import type { Leaderboard } from '@restat/contracts';
import type { ReactNode } from 'react';
import { useServerNow } from '../api/server-clock.ts';
import { useFormat } from '../language/format.ts';
import { useNames } from '../language/names.ts';
import { useTranslation } from '../language/translation.ts';

/** Which season a board is of, and whether it is how that ended or how old it is. */
export function BoardLabel({ board }: { board: Leaderboard }): ReactNode {
  const { t } = useTranslation();
  const names = useNames();
  const format = useFormat();
  const now = useServerNow(10_000);
  const { seasonId, refreshedAt, final } = board;
  if (!seasonId || !refreshedAt) return null;
  const state = final
    ? t('leaderboard.final')
    : t('leaderboard.refreshed', { ago: format.ago(refreshedAt, now) });
  return `${names.season(seasonId)} · ${state}`;
}
