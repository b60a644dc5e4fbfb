import { lazy, type ReactNode, Suspense } from 'react';
import { Outlet, Route, Routes } from 'react-router';
import { AboutPage } from '../about/about-page.tsx';
import { CharacterPage } from '../characters/character-page.tsx';
import { CharactersPage } from '../characters/characters-page.tsx';
import { Skeleton } from '../controls/states.tsx';
import { useDrawing } from '../drawing/drawn.ts';
import { GamePage } from '../games/game-page.tsx';
import { GroupPage } from '../groups/group-page.tsx';
import { HomePage } from '../home/home-page.tsx';
import { LeaderboardPage } from '../leaderboard/leaderboard-page.tsx';
import { MultiPage } from '../multi/multi-page.tsx';
import { ProfilePage } from '../profile/profile-page.tsx';
import { DeadEnd } from './dead-end.tsx';
import { Layout } from './layout.tsx';

const OverlayPage = lazy(async () => ({
  default: (await import('../overlay/overlay-page.tsx')).OverlayPage,
}));
const OverlaySettingsPage = lazy(async () => ({
  default: (await import('../overlay/settings-page.tsx')).OverlaySettingsPage,
}));
const ConsolePage = lazy(async () => ({
  default: (await import('../console/console-page.tsx')).ConsolePage,
}));

/** Pages that are not public are loaded and drawn only by the browser that opens them. */
function InBrowser({ fallback }: { fallback?: ReactNode }): ReactNode {
  if (useDrawing()) return fallback;
  return (
    <Suspense fallback={fallback}>
      <Outlet />
    </Suspense>
  );
}

export function Pages(): ReactNode {
  return (
    <Routes>
      <Route element={<InBrowser />}>
        <Route path="overlay/:token" element={<OverlayPage />} />
      </Route>
      <Route element={<Layout />}>
        <Route index element={<HomePage />} />
        <Route path="players/:nickname" element={<ProfilePage />} />
        <Route path="games/:gameId" element={<GamePage />} />
        <Route path="groups/:slug" element={<GroupPage />} />
        <Route path="leaderboard" element={<LeaderboardPage />} />
        <Route path="multi" element={<MultiPage />} />
        <Route path="characters" element={<CharactersPage />} />
        <Route path="characters/:characterCode/:weaponCode" element={<CharacterPage />} />
        <Route path="about" element={<AboutPage />} />
        <Route element={<InBrowser fallback={<Skeleton height={320} />} />}>
          <Route path="overlay/:token/settings" element={<OverlaySettingsPage />} />
          <Route path="admin" element={<ConsolePage />} />
        </Route>
        <Route path="*" element={<DeadEnd reason="not_found" />} />
      </Route>
    </Routes>
  );
}
