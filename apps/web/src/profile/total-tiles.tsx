import type { Summary } from '@restat/stats';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { Tile, Tiles } from '../controls/tiles.tsx';
import { per, useFormat } from '../language/format.ts';

export function TotalTiles({ summary }: { summary: Summary }): ReactNode {
  const { t } = useTranslation();
  const format = useFormat();
  const { games, wins, top3, placedGames, averagePlacement, kills, teamKills, damage, rpChange } =
    summary.totals;
  const total = (amount: number): string => t('figure.total', { amount: format.whole(amount) });
  const modes = summary.placementModes.map((mode) => t(`mode.${mode}`)).join(' + ');
  return (
    <Tiles label={t('profile.totals')}>
      <Tile
        label={t('figure.games')}
        value={format.whole(games)}
        detail={rpChange !== null && `${format.signed(rpChange)} RP`}
      />
      <Tile
        label={t('figure.wins')}
        value={format.whole(wins)}
        detail={games > 0 && format.percent(per(wins, games))}
      />
      <Tile
        label={t('figure.top3')}
        value={format.whole(top3)}
        detail={top3 !== null && format.percent(per(top3, placedGames))}
      />
      <Tile
        label={t('figure.averagePlacement')}
        value={format.tenths(averagePlacement)}
        detail={modes}
      />
      <Tile
        label={t('figure.averageKills')}
        value={format.tenths(per(kills, games))}
        detail={total(kills)}
      />
      <Tile
        label={t('figure.averageTeamKills')}
        value={format.tenths(per(teamKills, games))}
        detail={total(teamKills)}
      />
      <Tile
        label={t('figure.averageDamage')}
        value={format.whole(per(damage, games))}
        detail={total(damage)}
      />
    </Tiles>
  );
}
