import { clearCache } from '@restat/db';
import { createGroup, periodStarts } from '@restat/groups';
import { endedAtMs } from '@restat/stats';
import { expect, it } from 'vitest';
import { playerPath, sharedApi } from '../api.fixture.ts';

const site = sharedApi();

it("counts a member's whole week from the beginning of their history, and shows a renewal at once", async () => {
  const player = site.sim.addPlayer('Keen', { games: 100, rp: 3000 });
  player.play(70, { mode: 'ranked', startedAt: new Date(Date.now() - 1_000_000) });
  async function renew() {
    await site.post(playerPath('Keen', '/renew'));
    await site.settle();
  }
  await renew();
  await site.flush();
  const settings = { name: 'Owls', language: 'en', timeZone: 'UTC', posts: [] };
  await createGroup(site.store, { ...settings, nicknames: ['Keen'], webhook: null });
  const { db } = site.store;
  await db
    .updateTable('group_members')
    .set({ player_id: db.selectFrom('players').select('id') })
    .execute();

  async function expectTrueWeek() {
    const { members, games } = await site.get('/api/groups/owls');
    const { week } = periodStarts('UTC', Date.now());
    const all = await site.get(playerPath('Keen', '/export?format=json'));
    expect(members[0].week).toMatchObject({
      games: all.filter((game) => endedAtMs(game) >= week).length,
      partial: false,
    });
    expect(games.map(({ gameId }) => gameId)).toContain(all[0].gameId);
  }
  await clearCache(site.store);
  await expectTrueWeek();
  player.play(1, { mode: 'ranked', startedAt: new Date(Date.now() - 1000) });
  await renew();
  await expectTrueWeek();
});
