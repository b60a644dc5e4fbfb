import { type NamingTables, UpstreamError } from '@restat/eternal-return';
import { type Language, LANGUAGES } from '@restat/languages';
import { readDocument, writeDocument } from '@restat/db';
import type { Work } from '@restat/work';
import { fetchSeasons } from './seasons.ts';

/** Seasons, and the names of the game's things. A language that fails holds up no other. */
export async function refreshCatalog(work: Work): Promise<void> {
  await fetchSeasons(work);
  const tables = await work.api.namingTables();
  let failure: UpstreamError | undefined;
  for (const language of LANGUAGES) {
    await refreshNames(work, language, tables).catch((error: unknown) => {
      if (!(error instanceof UpstreamError && error.fault === 'down')) throw error;
      failure ??= error;
    });
  }
  if (failure) throw failure;
}

async function refreshNames(
  { store, api }: Work,
  language: Language,
  tables: NamingTables,
): Promise<void> {
  const read = await api.names(language, tables);
  if (!read || Object.keys(read.names.items).length === 0)
    throw new UpstreamError('down', `the translation file for ${language} names no item`);
  const { names, glossary } = read;
  // A tactical skill that leaves the game's table is still in old games.
  const before = await readDocument(store.db, `names:${language}`);
  names.tacticalSkills = { ...before?.tacticalSkills, ...names.tacticalSkills };
  if (language !== 'en') {
    // A language's file can lag weeks behind the English one.
    fillIn(names, await readDocument(store.db, 'names:en'));
    fillIn(glossary, await readDocument(store.db, 'glossary:en'));
  }
  await writeDocument(store.db, `names:${language}`, names);
  await writeDocument(store.db, `glossary:${language}`, glossary);
  await store.events.publish({ documents: true });
}

function fillIn<Tables extends Record<keyof Tables, object>>(own: Tables, other?: Tables): void {
  for (const table in own) own[table] = { ...other?.[table], ...own[table] };
}
