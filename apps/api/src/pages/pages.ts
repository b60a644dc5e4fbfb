import { join } from 'node:path';
import { PROBLEMS } from '@restat/contracts';
import { translator } from '@restat/languages/translator';
import compression from 'compression';
import express, { type RequestHandler, Router } from 'express';
import type { Api } from '../api.ts';
import type { Handlers } from '../http/mount-routes.ts';
import { siteOrigin } from '../http/parameters.ts';
import { asProblem, ProblemError } from '../http/problem.ts';
import { pageHeaders } from '../http/security-headers.ts';
import { robots, sitemap } from './crawlers.ts';
import { pageDocument } from './document.ts';
import {
  characterPreview,
  gamePreview,
  groupPreview,
  type Preview,
  type Previewer,
  profilePreview,
  titled,
} from './previews.ts';
import { Visit, within } from './visit.ts';

const PREVIEW_MS = 2000;

interface Page {
  preview: Previewer;
  /** Kept out of search engines. */
  unlisted?: true;
}

/** The addresses of apps/web/src/shell/pages.tsx. */
const PAGES: Record<string, Page> = {
  '/': { preview: titled('shell.tagline') },
  '/about': { preview: titled('about.title') },
  '/leaderboard': { preview: titled('leaderboard.title') },
  '/characters': { preview: titled('characters.tierList') },
  '/characters/:characterCode/:weaponCode': { preview: characterPreview },
  '/groups/:slug': { preview: groupPreview },
  '/players/:nickname': { preview: profilePreview, unlisted: true },
  '/games/:gameId': { preview: gamePreview, unlisted: true },
  '/multi': { preview: titled('shell.tagline'), unlisted: true },
  '/admin': { preview: titled('shell.tagline'), unlisted: true },
  '/overlay/:token': { preview: titled('shell.tagline'), unlisted: true },
  '/overlay/:token/settings': { preview: titled('shell.tagline'), unlisted: true },
};

const FIXED_PAGES = Object.keys(PAGES).filter(
  (path) => !path.includes(':') && !PAGES[path]?.unlisted,
);

const MISSING: Page = { preview: () => Promise.reject(new ProblemError('not_found')) };

/** The built site. Every page is the same document, with its own preview and first replies. */
export function pages(api: Api, handlers: Handlers, webRoot: string): Router {
  const { config } = api;

  /** The page is sent whatever went wrong, since it explains that itself, and asks again. */
  function previewOfFault({ exchange, language }: Visit, error: unknown): Preview {
    const missing = PROBLEMS[asProblem(error).code].status < 500;
    if (missing) exchange.response.status(404);
    else api.tolerate(error);
    return { title: translator(language)(missing ? 'shell.notFound' : 'shell.tagline') };
  }

  function serve({ preview, unlisted }: Page): RequestHandler<Record<string, string>> {
    return async (request, response) => {
      const visit = new Visit(handlers, { request, response });
      const { language } = visit;
      const t = translator(language);
      const [{ title, facts = [t('preview.description')] }, site] = await Promise.all([
        within(PREVIEW_MS, preview(visit, api)).catch((error: unknown) =>
          previewOfFault(visit, error),
        ),
        visit.carry('site', '/api/site'),
      ]);
      if (unlisted) response.set('X-Robots-Tag', 'noindex');
      // Going back would otherwise bring up old replies, and an old time, as new ones.
      response.set('Cache-Control', 'no-store').vary('Accept-Language');
      response.send(
        await pageDocument(webRoot, {
          language,
          siteName: site.name,
          title,
          description: [...facts, site.demo && t('preview.demo')].filter(Boolean).join(' · '),
          url: siteOrigin(request, config) + request.path,
          carried: { sentAt: Date.now(), replies: visit.carried },
        }),
      );
    };
  }

  const router = Router()
    .use(pageHeaders(config), compression())
    .use(
      '/assets',
      express.static(join(webRoot, 'assets'), {
        immutable: true,
        maxAge: '1y',
        fallthrough: false,
      }),
    )
    .get('/robots.txt', (request, response) => {
      response.type('text').send(robots(siteOrigin(request, config)));
    })
    .get('/sitemap.xml', async (request, response) => {
      const visit = new Visit(handlers, { request, response });
      response.type('xml').send(await sitemap(visit, siteOrigin(request, config), FIXED_PAGES));
    });
  for (const [path, page] of Object.entries(PAGES)) router.get(path, serve(page));
  return router
    .get('/index.html', serve(MISSING))
    .use(express.static(webRoot, { index: false }))
    .get('/{*path}', serve(MISSING));
}
