import { UpstreamError } from '@restat/eternal-return';
import { LANGUAGES } from '@restat/languages';
import type { Season } from '@restat/stats';
import { readDocument, writeDocument } from '@restat/store';
import type { Work } from './work.ts';

export async function fetchSeasons({ store, api }: Work): Promise<Season[]> {
  const seasons = await api.seasons();
  if (!seasons?.length) throw new UpstreamError('down', 'the season table is empty');
  await writeDocument(store.db, 'seasons', seasons);
  return seasons;
}

/** Seasons, and the names of the game's things. */
export async function refreshCatalog(work: Work): Promise<void> {
  const { store, api } = work;
  await fetchSeasons(work);
  const tables = await api.namingTables();
  for (const language of LANGUAGES) {
    const read = await api.names(language, tables);
    if (!read || Object.keys(read.names.characters).length === 0) {
      throw new UpstreamError('down', `the translation file for ${language} names no character`);
    }
    const { names, glossary } = read;
    // A tactical skill that leaves the game's table is still in old games.
    const before = await readDocument(store.db, `names:${language}`);
    const tacticalSkills = { ...before?.tacticalSkills, ...names.tacticalSkills };
    await writeDocument(store.db, `names:${language}`, { ...names, tacticalSkills });
    await writeDocument(store.db, `glossary:${language}`, glossary);
    await store.events.publish({ documents: true });
  }
}
