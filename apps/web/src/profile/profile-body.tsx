import type { Profile } from '@restat/contracts';
import { isSolo } from '@restat/stats';
import type { ReactNode } from 'react';
import { Segments } from '../controls/choices.tsx';
import { Blank, Loaded, Skeleton } from '../controls/states.tsx';
import { useNote } from '../drawing/drawn.ts';
import { useTranslation } from '../language/translation.ts';
import { profileFacts } from '../shell/previews.ts';
import { useUrlParameters } from '../storage/url-parameters.ts';
import { CharacterBreakdown, ModeBreakdown } from './breakdowns.tsx';
import { PlacementChart, RpChart } from './charts.tsx';
import { Filters, useGameFilter } from './filters.tsx';
import { GameList } from './game-list.tsx';
import type { Selection } from './player-queries.ts';
import { SessionList } from './session-list.tsx';
import { TeammateList } from './teammate-list.tsx';
import { TotalTiles } from './total-tiles.tsx';
import { WhereYouDiffer } from './where-you-differ.tsx';

/** A narrow screen shows one of these at a time. */
const VIEWS = ['games', 'statistics'] as const;

interface ProfileBodyProps {
  profile: Profile;
  selection: Selection;
}

export function ProfileBody({ profile, selection }: ProfileBodyProps): ReactNode {
  const { t } = useTranslation();
  const { games, summary, insights } = selection;
  const { choice, amend } = useUrlParameters();
  const view = choice('view', VIEWS) ?? 'games';
  const [filter] = useGameFilter(profile);
  useNote({ facts: profileFacts(useTranslation(), profile, filter, summary.data?.totals) });

  if (profile.history.games === 0) {
    return (
      <div className="card">
        <Blank title={t('noGames')} hint={t('profile.noGamesHint')} />
      </div>
    );
  }
  return (
    <div className="profile-body" data-view={view}>
      <Filters profile={profile} />
      <Segments
        label={t('profile.view')}
        value={view}
        options={VIEWS.map((value) => ({ value, label: t(`profile.${value}`) }))}
        onChange={(value) => amend({ view: value })}
      />
      <div className="profile-totals">
        <Loaded query={summary} height={92}>
          {(figures) => <TotalTiles summary={figures} />}
        </Loaded>
      </div>
      <div className="page profile-statistics">
        {profile.streamer && <SessionList nickname={profile.nickname} />}
        {summary.isPending && <Skeleton height={720} />}
        {summary.data && (
          <>
            <RpChart summary={summary.data} />
            {summary.data.rpSeason?.seasonId === profile.opening.season && (
              <WhereYouDiffer query={insights} />
            )}
            <CharacterBreakdown summary={summary.data} />
            <PlacementChart summary={summary.data} />
            <ModeBreakdown summary={summary.data} />
            {summary.data.modes.some((totals) => !isSolo(totals.mode)) && (
              <TeammateList query={insights} />
            )}
          </>
        )}
      </div>
      <div className="profile-games">
        <GameList profile={profile} query={games} />
      </div>
    </div>
  );
}
