import { markErased } from '@restat/matches';
import { type Holder, holdersOf, peekPlayer } from '@restat/players';
import { type LobbyEntry, mendHistories, saveLobby } from '@restat/renewals';
import { renewalId, type Work } from '@restat/work';

type Row = LobbyEntry['rows'][number];

/** Stores a whole lobby for the census. Its names go no further unless a stored player took part. */
export async function storeLobby(work: Work, entry: LobbyEntry): Promise<void> {
  const { store } = work;
  const people = entry.rows.filter(({ game }) => !game.bot);
  const players = (await holdersOf(store.db, people)).filter((holder) =>
    people.some((row) => isTheirs(holder, row)),
  );
  if (players.length === 0) {
    // Once the names are gone, nothing could tell an erased person's row.
    await markErased(store.db, [entry]);
    return saveLobby(store, { ...entry, census: 'nameless', rows: entry.rows.map(unnamed) });
  }

  await saveLobby(store, { ...entry, census: 'named' });
  await mendHistories(work, entry);
  for (const { id, current } of players) {
    const newestId = (await peekPlayer(store, id))?.state.renewal?.ids[0] ?? 0;
    if (current && entry.gameId > newestId)
      await work.schedule.schedule(renewalId(id), 0, 'earlier');
  }
}

function isTheirs({ userCode, nickname, current }: Holder, row: Row): boolean {
  return userCode && row.userCode
    ? userCode === row.userCode
    : current && nickname === row.nickname;
}

function unnamed(row: Row): Row {
  return { ...row, nickname: null, userCode: null, ...(row.erased && { raw: '{}', cohort: null }) };
}
