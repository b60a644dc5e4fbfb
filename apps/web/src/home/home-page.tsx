import './home-page.css';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { useCharacters, useLeaderboard, useSite } from '../api/queries.ts';
import { Icon, type IconName } from '../art/icon.tsx';
import { CharacterTable } from '../characters/character-table.tsx';
import { SampleText } from '../characters/sample-filters.tsx';
import { Panel } from '../controls/panel.tsx';
import { PlayerLink } from '../controls/player-link.tsx';
import { Loaded } from '../controls/states.tsx';
import { GroupLinks } from '../groups/group-links.tsx';
import { useTranslation } from '../language/translation.ts';
import { BoardLabel } from '../leaderboard/board-label.tsx';
import { LadderTable } from '../leaderboard/ladder-table.tsx';
import { SearchBox } from '../search/search-box.tsx';
import { useTitle } from '../shell/title.ts';
import { favouritePlayers, recentPlayers } from '../storage/remembered-players.ts';
import { useStored } from '../storage/stored-value.ts';

const ROWS = 10;

export function HomePage(): ReactNode {
  const { t } = useTranslation();
  const site = useSite();
  const leaderboard = useLeaderboard({ limit: ROWS });
  const characters = useCharacters({});
  useTitle(t('shell.tagline'));
  return (
    <div className="page">
      <div className="welcome">
        <p className="welcome-kicker">
          {[site?.name, t('shell.tagline')].filter(Boolean).join(' · ')}
        </p>
        <h1>{t('home.headline')}</h1>
        <p className="welcome-lead">{t('home.lead')}</p>
        <SearchBox large />
        <GroupLinks />
        <Shortcuts
          icon="arrow"
          label={t('home.featured')}
          nicknames={site?.featuredPlayers ?? []}
        />
        <div className="remembered">
          <Shortcuts
            icon="star"
            label={t('search.favourites')}
            nicknames={useStored(favouritePlayers)}
          />
          <Shortcuts icon="clock" label={t('search.recent')} nicknames={useStored(recentPlayers)}>
            <button className="link" onClick={() => recentPlayers.set([])}>
              {t('search.clear')}
            </button>
          </Shortcuts>
        </div>
      </div>
      <div className="highlights">
        <Panel
          title={t('home.topPlayers')}
          note={leaderboard.data && <BoardLabel board={leaderboard.data} />}
          aside={<More to="/leaderboard">{t('home.fullLeaderboard')}</More>}
        >
          <Loaded query={leaderboard} height={520}>
            {({ players }) => <LadderTable players={players} />}
          </Loaded>
        </Panel>
        <Panel
          title={t('home.topCharacters')}
          note={characters.data && <SampleText sample={characters.data} />}
          aside={<More to="/characters">{t('filter.allCharacters')}</More>}
        >
          <Loaded query={characters} height={520}>
            {(sample) => (
              <CharacterTable
                rows={sample.characters.slice(0, ROWS)}
                columns={['pickRate', 'winRate', 'games']}
                search="?days=30"
              />
            )}
          </Loaded>
        </Panel>
      </div>
    </div>
  );
}

function More({ to, children }: { to: string; children: ReactNode }): ReactNode {
  return (
    <Link className="link" to={to}>
      {children}
      <Icon name="arrow" />
    </Link>
  );
}

interface ShortcutsProps {
  icon: IconName;
  label: string;
  nicknames: string[];
  children?: ReactNode;
}

function Shortcuts({ icon, label, nicknames, children }: ShortcutsProps): ReactNode {
  if (nicknames.length === 0) return null;
  return (
    <div className="row shortcuts" role="group" aria-label={label}>
      <small>
        <Icon name={icon} />
        {label}
      </small>
      {nicknames.map((nickname) => (
        <PlayerLink key={nickname} nickname={nickname} />
      ))}
      {children}
    </div>
  );
}
