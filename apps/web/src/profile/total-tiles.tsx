import { isSolo, type Summary } from '@restat/stats';
import type { ReactNode } from 'react';
import { Tile, Tiles } from '../controls/tiles.tsx';
import { per, useFormat } from '../language/format.ts';
import { useNames } from '../language/names.ts';
import { useTranslation } from '../language/translation.ts';

export function TotalTiles({ summary }: { summary: Summary }): ReactNode {
  const { t } = useTranslation();
  const format = useFormat();
  const names = useNames();
  const { games, wins, top3, placedGames, averagePlacement, kills, damage } = summary.totals;
  const { rpSeason } = summary;
  const inTeams = summary.modes.filter(({ mode }) => !isSolo(mode));
  const teamGames = inTeams.reduce((sum, totals) => sum + totals.games, 0);
  const teamKills = inTeams.reduce((sum, totals) => sum + totals.teamKills, 0);
  const share = (amount: number | null, count: number): string =>
    t('profile.shareOf', {
      share: format.percent(per(amount, count)),
      games: t('gameCount', { count }),
    });
  const total = (amount: number): string => t('figure.total', { amount: format.whole(amount) });
  const modes = summary.placementModes.map((mode) => t(`mode.${mode}`)).join(' + ');
  return (
    <Tiles label={t('profile.totals')}>
      <Tile label={t('figure.games')} value={format.whole(games)} />
      {rpSeason && (
        <Tile
          label={t('profile.rpChange')}
          value={format.signed(rpSeason.rpChange)}
          detail={names.season(rpSeason.seasonId)}
        />
      )}
      <Tile
        label={t('figure.wins')}
        value={format.whole(wins)}
        detail={games > 0 && format.percent(per(wins, games))}
      />
      <Tile
        label={t('figure.top3')}
        value={format.whole(top3)}
        detail={top3 !== null && share(top3, placedGames)}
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
      {teamGames > 0 && (
        <Tile
          label={t('figure.averageTeamKills')}
          value={format.tenths(per(teamKills, teamGames))}
          detail={total(teamKills)}
        />
      )}
      <Tile
        label={t('figure.averageDamage')}
        value={format.whole(per(damage, games))}
        detail={total(damage)}
      />
    </Tiles>
  );
}
