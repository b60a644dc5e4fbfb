import type { GamePlayer } from '@restat/contracts';
import { MEASURE_NAMES, MIN_SPREAD_GAMES, perMinute, SPREAD_DAYS } from '@restat/stats';
import type { ReactNode } from 'react';
import { Meter } from '../controls/meter.tsx';
import { useFormat } from '../language/format.ts';
import { useNames } from '../language/names.ts';
import { useTranslation } from '../language/translation.ts';

export function MeasureTable({ player }: { player: GamePlayer }): ReactNode {
  const { t } = useTranslation();
  const format = useFormat();
  const names = useNames();
  const { measures, comparison, tier } = player;
  if (Object.values(measures).every((total) => total === null)) return null;
  const percentiles = comparison && comparison.games >= MIN_SPREAD_GAMES && comparison.percentiles;
  const sample = [
    names.character(player.characterCode),
    names.weapon(player.weaponCode),
    tier ? t(`tier.${tier.name}`) : t(`mode.${player.mode}`),
  ].join(', ');
  const terms = { sample, days: SPREAD_DAYS };
  return (
    <section>
      <table className="measure-table">
        <thead>
          <tr>
            <th scope="col">
              <h3>{t('game.measures.title')}</h3>
            </th>
            <th scope="col">{t('game.measures.total')}</th>
            <th scope="col">{t('game.measures.perMinute')}</th>
            {percentiles && <th scope="col">{t('game.measures.percentile')}</th>}
          </tr>
        </thead>
        <tbody>
          {MEASURE_NAMES.map((name) => (
            <tr key={name}>
              <th scope="row">{t(`measure.${name}`)}</th>
              <td>{format.whole(measures[name])}</td>
              <td className="muted">
                {format.rough(perMinute(measures[name], player.durationSeconds))}
              </td>
              {percentiles && (
                <td>
                  <span className="percentile">
                    <Meter value={percentiles[name] ?? 0} max={100} />
                    <b>{format.whole(percentiles[name])}</b>
                  </span>
                </td>
              )}
            </tr>
          ))}
        </tbody>
      </table>
      {comparison && (
        <small>
          {percentiles
            ? t('game.measures.sample', {
                ...terms,
                games: t('gameCount', { count: comparison.games }),
              })
            : t('game.measures.tooFew', {
                ...terms,
                games: comparison.games,
                needed: MIN_SPREAD_GAMES,
              })}
        </small>
      )}
    </section>
  );
}
