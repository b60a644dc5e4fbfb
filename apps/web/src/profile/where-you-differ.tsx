import type { Differences } from '@restat/contracts';
import { type Difference, MIN_DIFFERENCE_GAMES, SPREAD_DAYS } from '@restat/stats';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { Icon } from '../art/icon.tsx';
import { Panel } from '../controls/panel.tsx';
import { Loaded } from '../controls/states.tsx';
import { useFormat } from '../language/format.ts';
import { useNames } from '../language/names.ts';
import { useTranslation } from '../language/translation.ts';
import type { Selection } from './player-queries.ts';

export function WhereYouDiffer({ query }: { query: Selection['insights'] }): ReactNode {
  const { t } = useTranslation();
  const names = useNames();
  const main = query.data?.differences?.main;
  return (
    <Panel
      title={t('differences.title')}
      aside={
        main && (
          <Link className="link" to={`/characters/${main.characterCode}/${main.weaponCode}`}>
            {names.character(main.characterCode)}
            <Icon name="arrow" />
          </Link>
        )
      }
    >
      <Loaded query={query} height={120}>
        {({ differences }) =>
          differences ? <Findings {...differences} /> : <Untold why="fewOwn" />
        }
      </Loaded>
    </Panel>
  );
}

function Untold({ why }: { why: 'fewOwn' | 'fewOthers' | 'pending' | 'none' }): ReactNode {
  const { t } = useTranslation();
  const games = t('gameCount', { count: MIN_DIFFERENCE_GAMES });
  return <p className="panel-body muted">{t(`differences.${why}`, { games })}</p>;
}

function Findings({ main, games, sampleGames, measures, pending }: Differences): ReactNode {
  const { t } = useTranslation();
  const names = useNames();
  if (!measures || sampleGames === null) {
    const short = games < MIN_DIFFERENCE_GAMES ? 'fewOwn' : 'fewOthers';
    return <Untold why={pending ? 'pending' : short} />;
  }
  return (
    <>
      {measures.length === 0 ? (
        <Untold why="none" />
      ) : (
        <ul className="differences">
          {measures.map((difference) => (
            <Finding key={difference.measure} {...difference} />
          ))}
        </ul>
      )}
      <small className="panel-note">
        {t('differences.sample', {
          pick: `${names.character(main.characterCode)} · ${names.weapon(main.weaponCode)}`,
          games: t('gameCount', { count: games }),
          sample: t('gameCount', { count: sampleGames }),
          tier: main.tier ? t(`tier.${main.tier}`) : t('filter.allTiers'),
          days: SPREAD_DAYS,
        })}
      </small>
    </>
  );
}

function Finding({ measure, percentile, rate, usualRate }: Difference): ReactNode {
  const { t } = useTranslation();
  const format = useFormat();
  const side = percentile > 50 ? 'more' : 'less';
  return (
    <li data-side={side}>
      <Icon name="arrow" />
      <b>{t(`differences.${side}.${measure}`)}</b>
      <small>
        {t('differences.rates', { rate: format.rough(rate), usual: format.rough(usualRate) })}
      </small>
    </li>
  );
}
