import { SERVER_CODES } from '@restat/stats';
import type { ReactNode } from 'react';
import { Select } from '../controls/choices.tsx';
import { useNames } from '../language/names.ts';
import { useTranslation } from '../language/translation.ts';

interface BoardChoicesProps {
  seasonId: number | undefined;
  server: number | undefined;
  onChange: (changes: Record<string, string>) => void;
}

export function BoardChoices({ seasonId, server, onChange }: BoardChoicesProps): ReactNode {
  const { t, catalog } = useTranslation();
  const names = useNames();
  const ranked = (catalog?.seasons ?? []).filter(
    ({ id, preseason }) => !preseason && id <= (catalog?.currentSeasonId ?? 0),
  );
  return (
    <>
      <Select
        label={t('leaderboard.server')}
        value={String(server ?? '')}
        options={[
          { value: '', label: t('leaderboard.world') },
          ...SERVER_CODES.map((code) => ({ value: String(code), label: names.server(code) })),
        ]}
        onChange={(value) => onChange({ server: value })}
      />
      {seasonId && (
        <Select
          label={t('filter.season')}
          value={String(seasonId)}
          options={[...new Set([seasonId, ...ranked.map(({ id }) => id)])]
            .sort((a, b) => b - a)
            .map((id) => ({ value: String(id), label: names.season(id) }))}
          onChange={(value) => onChange({ season: value })}
        />
      )}
    </>
  );
}
