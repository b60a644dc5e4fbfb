import type { Account } from '../world/account.ts';
import { lobby, playerGames } from './games.ts';
import { answerFor, lookUp } from './identity.ts';
import { playerRank, topRanks } from './ranks.ts';
import { BAD_REQUEST, NO_SUCH_PATH, NOT_FOUND, success, type Reply } from './reply.ts';
import { seasonStats } from './season-stats.ts';
import type { Service } from './service.ts';
import { table } from './tables.ts';

export type CallKind =
  'lookup' | 'games' | 'game' | 'rank' | 'top' | 'stats' | 'data' | 'l10n' | 'l10nFile' | 'other';

export interface Subject {
  kind: CallKind;
  /** The name looked up, or the present name of the token's account. */
  nickname?: string;
  next?: number;
  gameId?: number;
  /** Of a file of names, such as `Korean`. */
  language?: string;
}

/** What a request is about, and how to answer it when its turn comes. */
export interface Route {
  subject: Subject;
  answer: () => Reply;
}

type Router = (service: Service, parts: string[], url: URL) => Route;

export const NO_ROUTE: Route = { subject: { kind: 'other' }, answer: () => NO_SUCH_PATH };

function playerRoute(
  service: Service,
  subject: Subject,
  token: string,
  answer: (account: Account) => Reply,
): Route {
  const claim = service.tokens.read(token);
  const nickname = claim && service.world.accounts.get(claim.number)?.nickname;
  return { subject: { ...subject, nickname }, answer: () => answerFor(service, claim, answer) };
}

const ROUTERS: [RegExp, Router][] = [
  [
    /^\/v1\/user\/games\/uid\/([^/]+)$/,
    (service, [token = ''], url) => {
      const text = url.searchParams.get('next');
      const next = text === null ? undefined : Number(text);
      return playerRoute(service, { kind: 'games', next }, token, (account) =>
        text === null || /^\d+$/.test(text) ? playerGames(service, account, next) : BAD_REQUEST,
      );
    },
  ],
  [
    /^\/v1\/user\/nickname$/,
    (service, _, url) => {
      const nickname = url.searchParams.get('query') ?? '';
      return { subject: { kind: 'lookup', nickname }, answer: () => lookUp(service, nickname) };
    },
  ],
  [
    /^\/v1\/games\/(\d+)$/,
    (service, [id]) => ({
      subject: { kind: 'game', gameId: Number(id) },
      answer: () => lobby(service, Number(id)),
    }),
  ],
  [
    /^\/v1\/rank\/uid\/([^/]+)\/(\d+)\/(\d+)$/,
    (service, [token = '', season, teamMode]) =>
      playerRoute(service, { kind: 'rank' }, token, (account) =>
        playerRank(service, account, Number(season), Number(teamMode)),
      ),
  ],
  [
    /^\/v1\/rank\/top\/(\d+)\/(\d+)(?:\/(\d+))?$/,
    (service, [season, teamMode, server]) => ({
      subject: { kind: 'top' },
      answer: () =>
        topRanks(service, Number(season), Number(teamMode), server ? Number(server) : undefined),
    }),
  ],
  [
    /^\/v2\/user\/stats\/uid\/([^/]+)\/(\d+)\/(\d+)$/,
    (service, [token = '', season, mode]) =>
      playerRoute(service, { kind: 'stats' }, token, (account) =>
        seasonStats(service, account, Number(season), Number(mode)),
      ),
  ],
  [
    /^\/v2\/data\/(\w+)$/,
    (service, [name = '']) => ({ subject: { kind: 'data' }, answer: () => table(service, name) }),
  ],
  [
    /^\/v1\/l10n\/(\w+)$/,
    ({ texts }, [language = ''], url) => ({
      subject: { kind: 'l10n' },
      answer: () => {
        const name = texts.fileName(language);
        return name ? success('data', { l10Path: `${url.origin}/l10n/${name}` }) : NOT_FOUND;
      },
    }),
  ],
  [
    /^\/l10n\/l10n-(\w+)-\d+\.txt$/,
    ({ texts, behaviour }, [language = '']) => ({
      subject: { kind: 'l10nFile', language },
      answer: () => {
        const body = texts.file(language, behaviour.l10nLineEnd);
        const headers = { 'content-type': 'text/plain' };
        return body ? { status: 200, body, headers } : NO_SUCH_PATH;
      },
    }),
  ],
  [
    // The retired paths that took an account number.
    /^\/v[12]\/(?:user\/games|user\/stats|rank)\/\d+(?:\/\d+)*$/,
    (service) => playerRoute(service, { kind: 'other' }, '', () => NOT_FOUND),
  ],
];

export function route(service: Service, url: URL): Route {
  for (const [pattern, router] of ROUTERS) {
    const match = pattern.exec(url.pathname);
    if (match) return router(service, match.slice(1), url);
  }
  return NO_ROUTE;
}
