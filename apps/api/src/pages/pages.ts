import { join } from 'node:path';
import compression from 'compression';
import express, { type RequestHandler, Router } from 'express';
import type { Api } from '../api.ts';
import { refuseForeignPages } from '../http/foreign-page.ts';
import type { Handlers } from '../http/mount-routes.ts';
import { siteOrigin } from '../http/parameters.ts';
import { pageHeaders } from '../http/security-headers.ts';
import { readApi } from './api-reader.ts';
import { robots, sitemap } from './crawlers.ts';
import { Drawer } from './drawer.ts';
import { renewByForm, searchByForm } from './forms.ts';
import { keptPage } from './kept-pages.ts';

/** Kept out of search engines. */
const UNLISTED = /^\/(players|games|multi|admin|overlay)\b/i;

/** The site: its files, and a drawn page for every other address. */
export function pages(api: Api, handlers: Handlers, webRoot: string): Router {
  const { config } = api;
  const drawer = new Drawer(api, handlers, webRoot);

  const serve: RequestHandler<Record<string, string>> = async (request, response) => {
    const page = await keptPage(api, drawer, { request, response });
    if (UNLISTED.test(request.path)) response.setHeader('X-Robots-Tag', 'noindex');
    response.setHeader('Vary', 'Accept-Language, Cookie');
    page.send(request, response);
  };

  return Router()
    .use(pageHeaders(config))
    .use(
      '/assets',
      compression(),
      express.static(join(webRoot, 'assets'), {
        immutable: true,
        maxAge: '1y',
        fallthrough: false,
      }),
    )
    .get('/reference.html', express.static(webRoot))
    .get('/robots.txt', (request, response) => {
      response.type('text').send(robots(siteOrigin(request, config)));
    })
    .get<Record<string, string>>('/sitemap.xml', compression(), async (request, response) => {
      const xml = await sitemap(siteOrigin(request, config), (path) =>
        readApi(handlers, { request, response }, path),
      );
      response.type('xml').send(xml);
    })
    .get('/search', searchByForm)
    .post('/players/:nickname', refuseForeignPages(config), renewByForm(api, handlers, drawer))
    .get('/players/:nickname', serve)
    .get(/./, serve);
}
