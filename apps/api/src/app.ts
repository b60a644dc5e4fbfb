import express, { type Express } from 'express';
import { adminRoutes } from './admin/admin-routes.ts';
import type { Api } from './api.ts';
import { censusRoutes } from './census/census-routes.ts';
import { characterRoutes } from './characters/character-routes.ts';
import { lineProblemFilter, lineRoutes } from './chat/line-routes.ts';
import { gameRoutes } from './games/game-routes.ts';
import { groupRoutes } from './groups/group-routes.ts';
import { admission, reloadRefusedPage } from './http/admission.ts';
import { mountHealth } from './http/health.ts';
import { mountRoutes } from './http/mount-routes.ts';
import { problemFilter, ProblemError } from './http/problem.ts';
import { apiHeaders } from './http/security-headers.ts';
import { mountRtmpHook } from './live/hook-route.ts';
import { leaderboardRoutes } from './leaderboard/leaderboard-routes.ts';
import { liveRoutes } from './live/live-routes.ts';
import { pages } from './pages/pages.ts';
import { profileRoutes } from './players/profile-routes.ts';
import { renewRoutes } from './players/renew-routes.ts';
import { mountReference } from './reference/reference-routes.ts';
import { pictures } from './site/pictures.ts';
import { siteRoutes } from './site/site-routes.ts';

/** `webRoot` holds the built site. */
export function createApp(api: Api, webRoot: string): Express {
  const app = express().disable('x-powered-by').set('trust proxy', api.config.TRUST_PROXY);
  app.use(apiHeaders());
  // Ahead of admission: one RTMP server speaks for many streams, and a refusal would cut one.
  mountRtmpHook(app, api);
  app.use(admission(api));
  const handlers = {
    ...profileRoutes(api),
    ...renewRoutes(api),
    ...gameRoutes(api),
    ...siteRoutes(api),
    ...leaderboardRoutes(api),
    ...characterRoutes(api),
    ...censusRoutes(api),
    ...liveRoutes(api),
    ...lineRoutes(api),
    ...groupRoutes(api),
    ...adminRoutes(api),
  };
  mountRoutes(app, api, handlers);
  mountHealth(app, api);
  mountReference(app);
  app.use(pictures(api));
  app.use(['/api', '/hooks'], (request) => {
    throw new ProblemError(
      /^\/players\/(\/|$)/.test(request.path) ? 'nickname_empty' : 'not_found',
    );
  });
  app.use(pages(api, handlers, webRoot));
  app.use(() => {
    throw new ProblemError('not_found');
  });
  return app.use(reloadRefusedPage, lineProblemFilter(api.log), problemFilter(api.log));
}
