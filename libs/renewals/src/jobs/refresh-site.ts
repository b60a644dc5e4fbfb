import { UpstreamError } from '@restat/eternal-return';
import { LANGUAGES, type Season, seasonAt } from '@restat/stats';
import { readDocument, recordedOwnerId, saveLeaderboard, writeDocument } from '@restat/store';
import { jobId } from '../job-id.ts';
import type { Work } from './work.ts';

async function refreshSeasons({ store, api }: Work): Promise<Season[]> {
  const seasons = await api.seasons();
  if (!seasons?.length) throw new UpstreamError('down', 'the season table is empty');
  await writeDocument(store.db, 'seasons', seasons);
  return seasons;
}

/** Seasons, and the names of characters, weapons and items. */
export async function refreshCatalog(work: Work): Promise<void> {
  const { store, api } = work;
  await refreshSeasons(work);
  for (const language of LANGUAGES) {
    const names = await api.names(language);
    if (!names || Object.keys(names.characters).length === 0) {
      throw new UpstreamError('down', `the translation file for ${language} names no character`);
    }
    await writeDocument(store.db, `names:${language}`, names);
    await store.events.publish({ documents: true });
  }
}

export async function refreshLeaderboard(work: Work): Promise<void> {
  const { store, api, queue, config } = work;
  const seasons = (await readDocument(store.db, 'seasons')) ?? (await refreshSeasons(work));
  const season = seasonAt(seasons, new Date().toISOString());
  if (!season) return;
  const ladder = await api.ladder(season.id);
  // A ladder does not empty in mid-season, so the one that we have is the better answer.
  if (ladder.length === 0 && (await readDocument(store.db, 'leaderboard'))?.seasonId === season.id)
    return;
  const { players } = await saveLeaderboard(store.db, season.id, ladder);
  await store.events.publish({ documents: true });

  for (const { nickname } of players.slice(0, config.TRACK_TOP_PLAYERS)) {
    if ((await recordedOwnerId(store.db, nickname, true)) !== null) continue;
    await queue.push(jobId({ kind: 'lookup', nickname }), { lane: 'import' });
  }
}
