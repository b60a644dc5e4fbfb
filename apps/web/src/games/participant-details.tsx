import './participant-details.css';
import type { GamePlayer } from '@restat/contracts';
import { type KnockDown, sumOf } from '@restat/stats';
import type { ReactNode } from 'react';
import { useFormat } from '../language/format.ts';
import { useGlossary } from '../language/glossary.ts';
import { useNames } from '../language/names.ts';
import { useTranslation } from '../language/translation.ts';
import { BuildDetails } from './build-details.tsx';
import { RpChange } from './figures.tsx';
import { MeasureTable } from './measure-table.tsx';

export function ParticipantDetails({ player }: { player: GamePlayer }): ReactNode {
  const { t } = useTranslation();
  return (
    <div className="participant-details">
      {player.nicknameReassigned && <small>{t('game.reassignedMeans')}</small>}
      {(player.rp || player.deaths > 0 || player.killedBy.length > 0) && (
        <div>
          <RpAccount player={player} />
          <Deaths player={player} />
          <KnockDowns player={player} />
        </div>
      )}
      <MeasureTable player={player} />
      <BuildDetails player={player} />
    </div>
  );
}

function RpAccount({ player }: { player: GamePlayer }): ReactNode {
  const { t } = useTranslation();
  const format = useFormat();
  const { rp, rpAdjustments, rpChange, rpAfter } = player;
  if (!rp || (rp.earned === null && rp.entryCost === null)) return null;
  const steps = [
    { reason: 'earned', amount: rp.earned },
    { reason: rp.penalised ? 'penalty' : 'entryCost', amount: rp.entryCost && -rp.entryCost },
    ...rpAdjustments,
  ] as const;
  return (
    <section>
      <h3>{t('game.rp.title')}</h3>
      <dl className="rp-account">
        {steps.map(({ reason, amount }) => (
          <div key={reason}>
            <dt>{t(`game.rp.${reason}`)}</dt>
            <dd>{format.signed(amount)}</dd>
          </div>
        ))}
        <div>
          <dt>
            {rp.before !== null && rpAfter !== null
              ? `${format.whole(rp.before)} → ${format.whole(rpAfter)} RP`
              : t('game.rp.change')}
          </dt>
          <dd>
            <RpChange change={rpChange} />
          </dd>
        </div>
      </dl>
    </section>
  );
}

function Deaths({ player: { deathsTo, deaths } }: { player: GamePlayer }): ReactNode {
  const { t } = useTranslation();
  const names = useNames();
  const causes = [
    ...deathsTo.map((to) => ({ name: names.character(to.characterCode), count: to.deaths })),
    { name: t('game.death.other'), count: deaths - sumOf(deathsTo, (to) => to.deaths) },
  ].filter(({ count }) => count > 0);
  if (causes.length === 0) return null;
  return (
    <section>
      <h3>{t('game.death.title')}</h3>
      <ul className="deaths">
        {causes.map(({ name, count }) => (
          <li key={name}>
            <span>{name}</span>
            {count > 1 && <span className="muted">×{count}</span>}
          </li>
        ))}
      </ul>
    </section>
  );
}

function KnockDowns({ player: { killedBy } }: { player: GamePlayer }): ReactNode {
  const { t } = useTranslation();
  const names = useNames();
  const glossary = useGlossary().data;
  if (killedBy.length === 0) return null;

  function killerOf({ by, killer, weaponCode }: KnockDown): string {
    if (killer === null || (by !== 'player' && by !== 'animal')) return t(`game.death.${by}`);
    const name = glossary?.[by === 'player' ? 'characters' : 'animals'][killer] ?? killer;
    return weaponCode === null ? name : `${name} · ${names.weapon(weaponCode)}`;
  }

  return (
    <section>
      <h3>{t('game.death.downs')}</h3>
      <ol className="knock-downs">
        {killedBy.map(({ areaCode: code }, index) => (
          <li key={index}>
            <span>{killerOf(killedBy[index]!)}</span>
            {code !== null && (
              <span className="muted">
                {glossary?.areas[code] ?? t('game.death.area', { code })}
              </span>
            )}
          </li>
        ))}
      </ol>
    </section>
  );
}
