import { cleanNickname, nicknameFault } from '@restat/contracts';
import { MINUTE_MS } from '@restat/stats';
import type { Api } from '../api.ts';
import type { Exchange } from '../http/mount-routes.ts';
import { siteOrigin } from '../http/parameters.ts';
import type { Reply } from '../http/reply.ts';
import { profileVersion } from '../players/profile.ts';
import type { Drawer, Page } from './drawer.ts';
import { viewerOf } from './viewer.ts';

/** A profile's insights also follow other people's games, which no version tells of. */
const LONGEST_KEPT_MS = 5 * MINUTE_MS;
const SOURCES_BYTES = 1000;

/**
 * The page for a request, from the cache if nothing that it shows has changed. A stored player's
 * version says that of their profile, at the cost of two Redis commands. For any other page, the
 * replies that it was drawn from are read again and compared.
 */
export async function keptPage(api: Api, drawer: Drawer, exchange: Exchange): Promise<Reply> {
  const { cache } = api.store;
  const { request } = exchange;
  const asked = { address: request.url, viewer: viewerOf(request) };
  const version = await playerVersion(api, request.params.nickname).catch(api.tolerate);
  // Without Redis, a profile comes from Postgres alone and may lack its newest games.
  if (version === undefined) return (await drawer.draw(exchange, asked)).reply;

  const name = ['page', siteOrigin(request, api.config), asked];
  let drawnNow = false;
  function get(): Promise<Page> {
    return cache.get<Page>(
      name,
      {
        version: version && [version, api.documents.changes, api.standings.currentSeasonId],
        keptMs: ({ lastsMs }) => Math.min(lastsMs, LONGEST_KEPT_MS),
        bytes: ({ reply }) => reply.size + SOURCES_BYTES,
      },
      () => {
        drawnNow = true;
        return drawer.draw(exchange, { ...asked, version: version ?? undefined });
      },
    );
  }
  const page = await get();
  if (drawnNow || version || (await drawer.holds(exchange, page))) return page.reply;
  cache.forget(name);
  return (await get()).reply;
}

/** Null if the page is not a stored player's. */
async function playerVersion({ players, live }: Api, typed = ''): Promise<string | null> {
  const nickname = cleanNickname(typed);
  return nicknameFault(nickname) ? null : profileVersion(live, await players.find(nickname));
}
