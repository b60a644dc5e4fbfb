import { readDocument, writeDocument } from '@restat/db';
import { UpstreamError } from '@restat/eternal-return';
import { DAY_MS, MINUTE_MS, RETENTION_MS } from '@restat/stats';
import type { Work } from '@restat/work';
import { firstGame } from './first-game.ts';
import { censusIsOn, idleMs, READ_AFTER_MS, SCOUT_RESTS_KEY } from './pace.ts';
import { faultOf, fetchLobby, isCredible, storedAs } from './read-id.ts';
import { storeLobby } from './store-lobby.ts';
import type { Mark, Survey } from './survey.ts';
import { idRate, latestGameId } from './timeline.ts';
import { walk } from './walk.ts';
import { oldestWantedAt } from './window.ts';

/** The frontier moves by about this many ids, or by five minutes of play if that is less. */
const FRONTIER_STEP_IDS = 64;
const FRONTIER_STEP_MS = 5 * MINUTE_MS;

/** Long enough for the largest gap that could be crossed: three days of ids. */
const WIDEST_PROBE_BITS = 17;

interface Scouting extends Work {
  look: (gameId: number) => Promise<Mark | null>;
}

/** Finds where the ids of CENSUS_DAYS begin, and moves the frontier on. Rests until it can again. */
export async function scout(work: Work): Promise<void> {
  const { store, config } = work;
  if (!censusIsOn(config)) return;
  const rest = (ms: number): Promise<unknown> =>
    store.redis.set(SCOUT_RESTS_KEY, 1, 'PX', Math.max(1, Math.ceil(ms)));
  // This one stands if the run fails.
  await rest(idleMs(config));

  const stored = await readDocument(store.db, 'census');
  const scouting = { ...work, look: looker(work, stored?.frontier.id) };
  const usable = stored && Date.now() - stored.frontier.at < RETENTION_MS - DAY_MS;
  const survey = usable ? await carryOn(scouting, stored) : await begin(scouting);
  if (!survey) return;
  await writeDocument(store.db, 'census', survey);
  const { next } = survey;
  await rest(next ? Math.min(next.at - Date.now(), 0) + READ_AFTER_MS : idleMs(config));
}

/**
 * A call brings the whole lobby, so one that is wanted anyway is kept. An id whose call fails is
 * passed over like one without a game, as long as the game still answers for a known one.
 */
function looker(work: Work, knownId: number | undefined): Scouting['look'] {
  return async (gameId) => {
    const found = await fetchLobby(work, gameId).catch(async (error: unknown) => {
      if (!(error instanceof UpstreamError) || error.fault === 'throttled') throw error;
      await work.api.game(knownId ?? gameId - 1);
      return null;
    });
    if (!found?.mark) return null;
    const { entry, mark } = found;
    knownId = gameId;
    const wanted = !faultOf(entry) && mark.at >= (await oldestWantedAt(work));
    if (wanted && (await storedAs(work, gameId)) !== 'game') await storeLobby(work, entry);
    return mark;
  };
}

function isYoung({ at }: Mark): boolean {
  return Date.now() - at < READ_AFTER_MS;
}

async function begin(scouting: Scouting): Promise<Survey | null> {
  const first = await firstGame(scouting, scouting.look);
  if (!first) return null;
  const start = isYoung(first) ? await stepBack(scouting, first) : first;
  if (!start) return null;
  const { frontier, next } = await findFrontier(scouting, start, FRONTIER_STEP_IDS);
  const back = await findOldest(scouting, frontier);
  return { ...back, originId: frontier.id, frontier, next, stalls: 0 };
}

/** From a game that is too young to one that is not. */
async function stepBack({ look }: Scouting, from: Mark): Promise<Mark | null> {
  const { outside } = await walk(from, {
    firstStep: -FRONTIER_STEP_IDS,
    look,
    isBeyond: (mark) => !isYoung(mark),
    isCloseEnough: () => true,
  });
  return outside;
}

async function carryOn(scouting: Scouting, survey: Survey): Promise<Survey> {
  const { beforeOldest, searchedAt, stalls } = survey;
  const next = survey.next && isCredible(survey.next) ? survey.next : null;
  // CENSUS_DAYS has been raised, or what seemed the beginning of the ids may have been a fault.
  const reachesFurther = beforeOldest
    ? beforeOldest.at >= (await oldestWantedAt(scouting))
    : Date.now() - searchedAt > DAY_MS;
  if (reachesFurther) return { ...survey, ...(await findOldest(scouting, survey.oldest)) };

  const ahead = next ?? (await scouting.look(await probedId(scouting, survey)));
  if (!ahead) return { ...survey, next, stalls: stalls + 1 };
  // One far ahead, after a pause, leaves older games to find below it.
  if (next && isYoung(next)) return survey;
  const step = Math.min(FRONTIER_STEP_IDS, Math.ceil(idRate(survey) * FRONTIER_STEP_MS) || 1);
  const found = await findFrontier(scouting, isYoung(ahead) ? survey.frontier : ahead, step);
  return { ...survey, ...found, next: found.next ?? (isYoung(ahead) ? ahead : null), stalls: 0 };
}

/**
 * While the ids stand still, one is asked for at a time. In turn: one of the next three, the site's
 * own latest game, and one at an ever different distance, in case the ids have jumped.
 */
async function probedId({ store }: Scouting, { frontier, stalls }: Survey): Promise<number> {
  const round = Math.floor(stalls / 3);
  if (stalls % 3 === 1) {
    const knownId = (await latestGameId(store.db)) ?? 0;
    if (knownId > frontier.id) return knownId;
  }
  if (stalls % 3 === 0) return frontier.id + 1 + (round % 3);
  const goldenFraction = (stalls * 0.618_034) % 1;
  return frontier.id + Math.round(2 ** (goldenFraction * WIDEST_PROBE_BITS));
}

async function findFrontier(
  { look }: Scouting,
  from: Mark,
  firstStep: number,
): Promise<Pick<Survey, 'frontier' | 'next'>> {
  const { inside, outside } = await walk(from, {
    firstStep,
    look,
    isBeyond: isYoung,
    isCloseEnough: (old, young) =>
      young.id - old.id <= 2 * FRONTIER_STEP_IDS && young.at - old.at <= 3 * FRONTIER_STEP_MS,
  });
  return { frontier: inside, next: outside };
}

async function findOldest(
  scouting: Scouting,
  from: Mark,
): Promise<Pick<Survey, 'oldest' | 'beforeOldest' | 'searchedAt'>> {
  const wantedAt = await oldestWantedAt(scouting);
  const { inside, outside } = await walk(from, {
    firstStep: -FRONTIER_STEP_IDS,
    look: scouting.look,
    isBeyond: ({ at }) => at < wantedAt,
  });
  return { oldest: inside, beforeOldest: outside, searchedAt: Date.now() };
}
