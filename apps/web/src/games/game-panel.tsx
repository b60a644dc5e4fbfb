import './game-panel.css';
import type { GameDetail } from '@restat/contracts';
import { isSolo, type Measure, MEASURE_NAMES } from '@restat/stats';
import { type ReactNode, useId, useState } from 'react';
import { Select } from '../controls/choices.tsx';
import { Loaded } from '../controls/states.tsx';
import { useFormat } from '../language/format.ts';
import { useGlossary } from '../language/glossary.ts';
import { NamesNotice } from '../language/names-notice.tsx';
import { useTranslation } from '../language/translation.ts';
import { Placement } from './figures.tsx';
import { GameNotice } from './game-notice.tsx';
import { totalOf } from './participant.tsx';
import { outcomeOf, TeamCard } from './team-card.tsx';
import { useGame } from './use-game.ts';

interface GamePanelProps {
  gameId: number;
  /** Whose game the visitor came for. Their row comes first, and open. */
  nickname?: string;
}

/** A whole game, on its own page or in a profile. It fetches what is missing by itself. */
export function GamePanel({ gameId, nickname }: GamePanelProps): ReactNode {
  const open = useGame(gameId);
  const [measure, setMeasure] = useState<Measure>('damageDealt');
  const { t } = useTranslation();
  const glossary = useGlossary();
  return (
    <Loaded query={open.query} height={640}>
      {(game) => (
        <div className="game-panel">
          <div className="game-facts">
            <Facts game={game} />
            <Select
              label={t('game.compare')}
              value={measure}
              options={MEASURE_NAMES.map((name) => ({ value: name, label: t(`measure.${name}`) }))}
              onChange={(name) => setMeasure(name as Measure)}
            />
          </div>
          <GameNotice game={game} open={open} />
          <NamesNotice query={glossary} of="glossary" />
          <Teams game={game} nickname={nickname} measure={measure} />
        </div>
      )}
    </Loaded>
  );
}

function Facts({ game }: { game: GameDetail }): ReactNode {
  const { t } = useTranslation();
  const format = useFormat();
  const servers = useGlossary().data?.servers;
  const { patch, server, averageRp, final, durationSeconds } = game;
  const facts = [
    patch && t('characters.patch', { name: patch }),
    server && (servers?.[server] ?? server),
    final && t('game.length', { length: format.duration(durationSeconds) }),
    averageRp && t('game.averageRp', { rp: averageRp }),
  ];
  return (
    <ul className="muted">
      {facts
        .filter((fact) => typeof fact === 'string')
        .map((fact) => (
          <li key={fact}>{fact}</li>
        ))}
    </ul>
  );
}

interface TeamsProps {
  game: GameDetail;
  nickname: string | undefined;
  measure: Measure;
}

function goTo(id: string): void {
  const card = document.getElementById(id);
  card?.focus({ preventScroll: true });
  card?.scrollIntoView({ block: 'center' });
}

function Teams({ game: { mode, teams }, nickname, measure }: TeamsProps): ReactNode {
  const { t } = useTranslation();
  const id = useId();
  const everyone = teams.flatMap(({ players }) => players);
  const own = everyone.find(
    (player) => player.nickname === nickname && !player.nicknameReassigned && !player.bot,
  );
  const ownTeam = teams.find(({ team }) => team === own?.team);
  const others = teams.filter((team) => team !== ownTeam);
  const most = Math.max(...everyone.map((player) => totalOf(player, measure) ?? 0));
  const shared = { mode, own, measure, most };
  return (
    <>
      {/* A team has some twenty stops for the Tab key, so these lead straight to each. */}
      {teams.length > 1 && (
        <div className="placement-run" role="group" aria-label={t('game.goToTeam')}>
          <small aria-hidden>{t('game.goToTeam')}</small>
          {teams.map((team) => (
            <button key={team.team} onClick={() => goTo(id + team.team)}>
              <Placement game={outcomeOf(team, mode)} />
            </button>
          ))}
        </div>
      )}
      {ownTeam && <TeamCard id={id + ownTeam.team} team={ownTeam} {...shared} />}
      {ownTeam && others.length > 0 && (
        <p className="other-teams">{t(isSolo(mode) ? 'game.otherPlayers' : 'game.otherTeams')}</p>
      )}
      {others.map((team) => (
        <TeamCard key={team.team} id={id + team.team} team={team} {...shared} />
      ))}
    </>
  );
}
