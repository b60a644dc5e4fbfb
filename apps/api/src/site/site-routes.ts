import { type CatalogReply, cleanNickname, type Site, type Suggestions } from '@restat/contracts';
import { notErased } from '@restat/db';
import { searchPlayers } from '@restat/players';
import { noGlossary, noNames } from '@restat/stats';
import type { Api } from '../api.ts';
import type { Handlers } from '../http/mount-routes.ts';
import { readNickname } from '../http/parameters.ts';
import { keptReply, Reply } from '../http/reply.ts';

const SUGGESTIONS = 8;

export function siteRoutes(api: Api): Handlers<'site' | 'catalog' | 'glossary' | 'search'> {
  const { config, store, documents } = api;

  return {
    async site() {
      // With Postgres down, nobody is featured rather than someone who may have been erased.
      const featuredPlayers = await notErased(store.db, config.FEATURED_PLAYERS).catch(
        api.tolerate,
      );
      return new Reply({
        name: config.SITE_NAME,
        contact: config.SITE_CONTACT ?? null,
        demo: config.source === 'demo',
        featuredPlayers: featuredPlayers ?? [],
        imageUrlTemplate: config.IMAGE_URL_TEMPLATE ?? null,
      } satisfies Site);
    },

    catalog({ query: { language } }) {
      const seasons = documents.get('seasons') ?? [];
      const { currentSeasonId } = api.standings;
      const names = `names:${documents.namesLanguage(language)}` as const;
      const version = [
        documents.version('seasons'),
        documents.version(names),
        documents.version('pictures'),
        currentSeasonId,
      ];
      return keptReply(store.cache, [names], { version }, (): CatalogReply => ({
        seasons,
        currentSeasonId,
        pictures: documents.get('pictures') ?? null,
        ...noNames(),
        ...documents.get(names),
      }));
    },

    glossary({ query: { language } }) {
      const name = `glossary:${documents.namesLanguage(language)}` as const;
      return keptReply(
        store.cache,
        [name],
        { version: documents.version(name) },
        () => documents.get(name) ?? noGlossary(),
      );
    },

    async search({ query: { q } }) {
      const found = cleanNickname(q)
        ? await searchPlayers(store.db, readNickname(q), SUGGESTIONS)
        : [];
      const players = found.map(({ nickname, state }) => ({
        nickname,
        standing: api.standings.today(state),
      }));
      return new Reply({ players } satisfies Suggestions);
    },
  };
}
