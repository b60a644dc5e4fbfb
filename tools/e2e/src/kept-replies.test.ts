import { sql } from 'kysely';
import { expect, it } from 'vitest';
import { playerPath, SiteClient } from './site-client.ts';
import { ownStack } from './test-stack.ts';
import { until } from './until.ts';

it('works out a view once, and on every replica again after whatever changes it', async () => {
  const stack = await ownStack({ roles: ['api', 'api', 'worker', 'scheduler'] });
  const { sim, store } = stack;
  const [first, second] = stack.running('api').map(({ url }) => new SiteClient(url));
  const [host, friend] = [sim.addPlayer('Host'), sim.addPlayer('Friend')];
  host.play(30, { with: [friend] });
  const view = async (site, nickname = 'Host') =>
    Promise.all(
      ['', '/games', '/summary', '/teammates'].map(
        async (part) => (await site.get(playerPath(nickname, part))).body,
      ),
    );
  const teammates = async () => (await view(second))[3].teammates.map(({ nickname }) => nickname);
  await first.renew('Host');
  await stack.flushed();
  expect(await teammates()).toEqual([]);

  await first.renew('Friend');
  await stack.flushed();
  const seen = await view(second);
  expect(seen[3].teammates).toMatchObject([{ nickname: 'Friend', games: 30 }]);
  await store.db.transaction().execute(async (trx) => {
    await sql`lock table participants, packed_histories`.execute(trx);
    expect(await view(second)).toEqual(seen);
  });

  host.play(1);
  await first.renew('Host');
  const [profile, { games }, { totals }] = await view(second);
  expect([profile.history.games, totals.games, games[0].gameId]).toEqual([
    31,
    31,
    host.history()[0].gameId,
  ]);

  await view(second, 'Friend');
  friend.rename('Ally');
  friend.play(1);
  await first.renew('Ally');
  expect(await teammates()).toEqual(['Ally']);
  for (const body of await view(second, 'Friend'))
    expect(body).toMatchObject({ code: 'player_not_stored', renamedTo: 'Ally' });

  await first.admin.call('DELETE', '/api/admin/players/Ally');
  expect(await teammates()).toEqual([]);
  expect((await second.get(playerPath('Friend'))).body.renamedTo).toBeUndefined();
});

it('serves a profile and a game while tier lists hang', async () => {
  const stack = await ownStack();
  const { sim, site, store } = stack;
  const player = sim.addPlayer('Patient', { rp: 4000 });
  player.play(12, { mode: 'ranked', row: { characterNum: 9, bestWeapon: 15 } });
  await site.renew('Patient');
  await stack.flushed();
  await stack.running('scheduler')[0].stop();

  let hanging;
  await store.db.transaction().execute(async (trx) => {
    await sql`lock table character_days`.execute(trx);
    hanging = Promise.all([7, 30].map((days) => site.get(`/api/characters?days=${days}`)));
    await until('both connections wait', async () => {
      const waiting = sql`select from pg_locks where not granted and relation = 'character_days'::regclass`;
      return (await waiting.execute(trx)).rows.length >= 2;
    });
    const insights = await site.get(playerPath('Patient', '/insights'));
    expect(insights.body.differences.games).toBeGreaterThanOrEqual(10);
    expect((await site.get(`/api/games/${player.history()[0].gameId}`)).status).toBe(200);
  });
  expect((await hanging).map(({ status }) => status)).toEqual([200, 200]);
});
