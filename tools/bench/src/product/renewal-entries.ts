import type { Store } from '@restat/db';
import { keptRow, readGame, type WireRow } from '@restat/eternal-return';
import { type Entry, saveEntry } from '@restat/players';
import type { Simulator } from '@restat/simulator';
import { NEW_GAMES } from './regulars.ts';
import { newestPage } from './upstream.ts';

type Row = NonNullable<Entry['rows']>[number];

async function sampleRows(sim: Simulator): Promise<Row[]> {
  const rows: Row[] = [];
  for (let index = 0; index < 50; index++) {
    const rp = index % 3 === 0 ? undefined : index * 150;
    const { nickname } = sim.addPlayer(`Sample${index}`, { games: 10, rp });
    const page = JSON.parse(await newestPage(sim, nickname)) as { userGames: WireRow[] };
    for (const row of page.userGames) {
      const read = readGame(row);
      if ('game' in read) rows.push({ game: read.game, raw: keptRow(row) });
    }
  }
  return rows;
}

/** Makes entries like those of a renewal that found three new full-size games. */
export async function renewalEntries(sim: Simulator): Promise<() => Entry> {
  const samples = await sampleRows(sim);
  let gameId = 100_000_000_000;
  return () => {
    const rows = Array.from({ length: NEW_GAMES }, () => {
      const { game, raw } = samples[++gameId % samples.length]!;
      return { game: { ...game, gameId }, raw };
    });
    const ids = Array.from({ length: 10 }, (_, back) => gameId - back);
    const renewal = { at: Date.now(), ids, newGames: NEW_GAMES, noRecentGames: false };
    return { rows, patch: { renewal, coverage: [[0, gameId]], lastGameAt: Date.now() } };
  };
}

export function addPending(store: Store, id: number, entry: Entry): Promise<unknown> {
  const player = { id, nickname: '', current: true, state: {}, cached: null };
  return saveEntry(store, player, 'renewal', entry);
}
