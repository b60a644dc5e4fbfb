import { readDocument, writeDocument } from '@restat/db';
import { UpstreamError } from '@restat/eternal-return';
import { flushBatch, readLobby, saveLobby } from '@restat/renewals';
import { HOUR_MS } from '@restat/stats';
import { it } from 'vitest';
import { hoursAgo, ownCensus } from './census.fixture.ts';
import { scout } from './scout.ts';

async function censusWithOneGame(test) {
  const census = await ownCensus(test);
  const { sim, store } = census;
  const [known] = sim.addPlayer('Known').play(1, { startedAt: hoursAgo(3) });
  const rowsOf = (id) => JSON.parse(sim.lobbyBody(id)).userGames ?? null;
  await saveLobby(store, readLobby(known, rowsOf(known), true));
  await flushBatch(census);
  return { census, store, known, rowsOf };
}

const isNear = (mark, hours) => Math.abs(mark.at - hoursAgo(hours)) < 0.6 * HOUR_MS;

it("begins though the call for the site's only game always fails", async (test) => {
  const { census, store, known, rowsOf } = await censusWithOneGame(test);
  const game = async (id) => {
    if (id === known) throw new UpstreamError('down', 'HTTP 500');
    return rowsOf(id);
  };
  await scout({ ...census, api: { game } });
  const survey = await readDocument(store.db, 'census');
  test.expect(survey && isNear(survey.frontier, 0.5)).toBe(true);
});

it.for(['2031-01-01T00:00:00.000+0900', '1970-01-02T00:00:00.000+0900'])(
  'finds the frontier and the oldest game though a third of all games claim to be of %s',
  async (startDtm, test) => {
    const { census, store, known, rowsOf } = await censusWithOneGame(test);
    const lies = (id) => id !== known && id % 3 === 0;
    const api = {
      game: async (id) => rowsOf(id)?.map((row) => (lies(id) ? { ...row, startDtm } : row)),
    };

    await scout({ ...census, api });
    const survey = await readDocument(store.db, 'census');
    test.expect([isNear(survey.frontier, 0.5), isNear(survey.oldest, 6)]).toEqual([true, true]);

    // As 0.2.0 could leave it.
    const stuck = {
      frontier: { id: known, at: +hoursAgo(3) },
      next: { id: known + 9, at: Date.parse('2031-01-01') },
    };
    await writeDocument(store.db, 'census', { ...survey, ...stuck });
    for (let run = 0; run < 8; run++) await scout({ ...census, api });
    test.expect(isNear((await readDocument(store.db, 'census')).frontier, 0.5)).toBe(true);
  },
);
