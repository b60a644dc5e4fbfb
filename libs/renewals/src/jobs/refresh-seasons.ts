import { readDocument } from '@restat/db';
import { peekPlayer, type PlayerState, saveEntry, type SeasonResult } from '@restat/players';
import { DAY_MS, HOUR_MS, linesOf, type Season, seasonAt } from '@restat/stats';
import { jobId, renewalId, type Work } from '@restat/work';
import { withToken } from './with-token.ts';

const VIEWED_WITHIN_MS = DAY_MS;
const CHECK_AGAIN_MS = HOUR_MS;
/** Of a running season only the ladder's size is used, which grows slowly. */
const RUNNING_OLD_MS = DAY_MS;

/**
 * A season costs a call. So a periodic renewal, of which there are thousands, asks only for a player
 * whom someone looked at lately. Every other renewal asks: a first import, a click, a group's.
 */
export async function queueSeasons(
  { queue, job }: Work,
  playerId: number,
  { viewedAt = 0, seasonsChecked: checked, lastRanked }: PlayerState,
): Promise<void> {
  const due =
    !checked ||
    Date.now() - checked.at > CHECK_AGAIN_MS ||
    checked.seasonId !== lastRanked?.seasonId;
  const periodic = job.lane === 'background' && job.id === renewalId(playerId);
  if (due && (!periodic || Date.now() - viewedAt < VIEWED_WITHIN_MS))
    await queue.push(jobId('seasons', playerId), {
      lane: 'background',
      trace: job.trace,
    });
}

/** Fetches one season of a player, newest first. */
export async function refreshSeasons(work: Work, playerId: number): Promise<'again' | void> {
  const { store, config } = work;
  const seasons = (await readDocument(store.db, 'seasons')) ?? [];
  const currentId = seasonAt(seasons, new Date().toISOString())?.id;
  if (currentId === undefined) return;
  const player = await peekPlayer(store, playerId);
  if (!player?.current) return;

  // Early Access had other tiers, whose lines are not known.
  const tiered = seasons.filter(({ id }) => id >= (config.TIER_LINES[0]?.seasonId ?? 0));
  const [seasonId, ...others] = wantedSeasonIds(player.state, tiered, currentId);
  const result =
    seasonId === undefined
      ? null
      : await withToken(player, (token) => fetchResult(work, token, seasonId, currentId));
  // The next renewal mends a stale token, and queues this again.
  if (result === 'stale') return;

  const again = result !== null && others.length > 0;
  const patch: PlayerState = {
    seasons: seasonId !== undefined && result ? { [seasonId]: result } : undefined,
    seasonsChecked: again
      ? undefined
      : { at: Date.now(), seasonId: player.state.lastRanked?.seasonId },
  };
  await saveEntry(store, player, 'seasons', { patch });
  return again ? 'again' : undefined;
}

function wantedSeasonIds(state: PlayerState, seasons: Season[], currentId: number): number[] {
  const isWanted = ({ id, preseason }: Season): boolean => {
    const known = state.seasons?.[id];
    if (preseason) return false;
    if (id < currentId) return !known?.final;
    return id === state.lastRanked?.seasonId && Date.now() - (known?.at ?? 0) > RUNNING_OLD_MS;
  };
  return seasons
    .filter(isWanted)
    .map(({ id }) => id)
    .sort((a, b) => b - a);
}

/** Null when the game gives no answer, as during maintenance. That does not mean "did not play". */
async function fetchResult(
  { api, config }: Work,
  token: string,
  seasonId: number,
  currentId: number,
): Promise<SeasonResult | null> {
  const stats = await api.seasonStats(token, seasonId);
  if (!stats) return null;
  const result = { ...stats, at: Date.now(), final: seasonId < currentId };
  const { topRp, immortalRank } = linesOf(config.TIER_LINES, seasonId);
  const { rp = 0, rank = Infinity } = stats;
  if (!result.final || rp < topRp || rank <= immortalRank) return result;

  // The top two tiers go by the rank on their server, which the season's stats lack.
  return { ...result, serverRank: (await api.rank(token, seasonId))?.serverRank };
}
