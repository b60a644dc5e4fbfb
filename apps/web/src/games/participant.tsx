import type { GamePlayer } from '@restat/contracts';
import type { Measure } from '@restat/stats';
import { type ReactNode, useEffect, useRef, useState } from 'react';
import { TierLabel } from '../art/emblem.tsx';
import { Equipment } from '../art/equipment.tsx';
import { Icon } from '../art/icon.tsx';
import { Portrait } from '../art/portrait.tsx';
import { Meter } from '../controls/meter.tsx';
import { PlayerLink } from '../controls/player-link.tsx';
import { useFormat } from '../language/format.ts';
import { useNames } from '../language/names.ts';
import { useTranslation } from '../language/translation.ts';
import { Exit, GameRp, Kda } from './figures.tsx';
import { ParticipantDetails } from './participant-details.tsx';

/** Damage is known even of someone whose row was not kept. */
export function totalOf(player: GamePlayer, measure: Measure): number | null {
  return measure === 'damageDealt' ? player.damage : player.measures[measure];
}

interface ParticipantProps {
  player: GamePlayer;
  own: boolean;
  measure: Measure;
  most: number;
}

/** One player's row, which opens on their details. */
export function Participant({ player, own, measure, most }: ParticipantProps): ReactNode {
  const { t } = useTranslation();
  const names = useNames();
  const format = useFormat();
  const [open, setOpen] = useState(own);
  const row = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (own) row.current?.scrollIntoView({ block: 'nearest' });
  }, [own]);
  const total = totalOf(player, measure);
  const percentile = player.comparison?.percentiles[measure] ?? null;
  return (
    <li>
      <div ref={row} className="participant" aria-current={own || undefined}>
        <Who player={player} />
        <Kda game={player} />
        <span className="participant-measure">
          <b>{format.whole(total)}</b>{' '}
          {percentile !== null && <small>{t('game.above', { percentile })}</small>}
          <Meter value={total ?? 0} max={most} />
          <small>{t(`measure.${measure}`)}</small>
        </span>
        <GameRp game={player} />
        <Equipment items={player.equipment} />
        <button
          className="participant-toggle"
          aria-expanded={open}
          aria-label={t('game.details', {
            name: player.nickname ?? names.character(player.characterCode),
          })}
          onClick={() => setOpen(!open)}
        >
          <Icon name="chevron" />
        </button>
      </div>
      {open && <ParticipantDetails player={player} />}
    </li>
  );
}

function Who({ player }: { player: GamePlayer }): ReactNode {
  const { t } = useTranslation();
  const names = useNames();
  const { nickname, nicknameReassigned, bot, tier, partySize: size } = player;
  return (
    <span className="labelled">
      <Portrait code={player.characterCode} level={player.characterLevel} />
      <span className="participant-who">
        <span className="participant-name">
          {nickname === null || nicknameReassigned || bot ? (
            <span className="muted">{nickname ?? t('game.anonymous')}</span>
          ) : (
            <PlayerLink nickname={nickname} />
          )}
          {bot && <span className="badge">{t('game.bot')}</span>}
          {nicknameReassigned && <span className="badge">{t('game.reassigned')}</span>}
          {size !== null && size > 1 && (
            <span className="badge">
              {t(size === 2 || size === 3 ? `game.party.${size}` : 'game.party.more', { size })}
            </span>
          )}
          <Exit game={player} />
        </span>
        <small>
          <span>
            {names.character(player.characterCode)} · {names.weapon(player.weaponCode)}
          </span>
          {tier && <TierLabel tier={tier} />}
        </small>
      </span>
    </span>
  );
}
