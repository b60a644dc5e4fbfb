import type { LineQuery } from '@restat/contracts';
import { type Language, LANGUAGES } from '@restat/languages';
import { periodStarts } from '@restat/groups';
import { overlayOwner, sessionWithGames, sinceReset } from '@restat/live';
import type { Log } from '@restat/runtime';
import { gamesEndedSince } from '@restat/stats';
import type { ErrorRequestHandler, Request, Response } from 'express';
import type { Api } from '../api.ts';
import { clientOf } from '../http/client-limits.ts';
import type { Handlers } from '../http/mount-routes.ts';
import { readNickname } from '../http/parameters.ts';
import { ProblemError, problemFilter } from '../http/problem.ts';
import { delayed } from '../live/delayed.ts';
import { requireOverlay } from '../live/overlay-view.ts';
import { countView } from '../players/count-view.ts';
import { type LineFacts, lineOf, problemLine } from './line.ts';

const LINE_PATH = /^\/api\/players\/[^/]*\/line\/?$/i;

export function lineRoutes(api: Api): Handlers<'line'> {
  return {
    async line({ request, response, query }) {
      const facts = await readFacts(api, request, query);
      sendLine(response, lineOf(facts, languageOf(request)));
    },
  };
}

/** Chat bots show a reply only if its status is 200, so every failure of a line is sent that way. */
export function lineProblemFilter(log: Log): ErrorRequestHandler {
  const filter = problemFilter(log, (response, { code }) =>
    sendLine(response.set('Problem-Code', code), problemLine(code, languageOf(response.req))),
  );
  return (error: unknown, request, response, next) =>
    ['GET', 'HEAD'].includes(request.method) && LINE_PATH.test(request.path)
      ? filter(error, request, response, next)
      : next(error);
}

async function readFacts(
  api: Api,
  request: Request<{ nickname?: string }>,
  query: LineQuery,
): Promise<LineFacts> {
  const overlay = query.overlay ? await requireOverlay(api, query.overlay) : null;
  // Viewers type a name as chat has them do, with an @ or with spaces. No nickname has either.
  const history = overlay
    ? await api.players.historyById(overlay.playerId)
    : await api.players.history(readNickname(request.params.nickname?.replace(/[\s@]/g, '')));
  if (!history) throw new ProblemError('overlay_not_found');
  const { player, possiblyBehind } = history;
  if (!possiblyBehind) await countView(api, player, clientOf(request, api.config));

  // Anyone can run an overlay for any player, so an overlay's session counts only when asked for.
  const owner = overlay
    ? overlayOwner(overlay)
    : ({ kind: 'channel', playerId: player.id } as const);
  const live = possiblyBehind ? null : await api.live.state(owner).catch(api.tolerate);
  const session = live?.session;
  const delaySeconds = query.delaySeconds ?? overlay?.delaySeconds ?? 0;
  const { games, standing } = delayed(api.standings, history, delaySeconds);
  const now = Date.now();
  const { today } = periodStarts(query.timeZone ?? 'UTC', now - delaySeconds * 1000);
  return {
    nickname: player.nickname,
    standing,
    standingUnknown: api.standings.isUnknown(player.state),
    period: session ? 'session' : query.timeZone ? 'today' : 'todayUtc',
    games: session
      ? sessionWithGames(sinceReset(session, overlay?.resetAt), games).games
      : gamesEndedSince(games, today),
    ageMs: now - (player.state.renewal?.at ?? 0),
    possiblyBehind,
  };
}

/** Read apart from the other options, so that a fault in one of those is told in this language. */
function languageOf({ query }: Request): Language {
  return LANGUAGES.find((known) => known === query.language) ?? 'en';
}

function sendLine(response: Response, line: string): void {
  response.set('Cache-Control', 'no-store').type('text/plain').end(line);
}
