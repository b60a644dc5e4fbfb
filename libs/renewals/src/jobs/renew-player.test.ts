import { clearCache } from '@restat/db';
import { DAY_MS } from '@restat/stats';
import { renewalId } from '@restat/work';
import { eventually } from '@restat/work/fixture';
import { sql } from 'kysely';
import { afterAll, expect, it, onTestFinished, vi } from 'vitest';
import { useRenewals } from '../renewals.fixture.ts';

// No time that is stored may depend on the machine's zone.
vi.stubEnv('TZ', 'America/Sao_Paulo');
afterAll(() => vi.unstubAllEnvs());

const { services, addPlayer, click, renew, flush, stored, expectComplete } = useRenewals();
const takeCalls = () => services.sim.calls.splice(0).map(({ kind }) => kind);

it('renews a known player with one call', async () => {
  const player = addPlayer({ games: 25 });
  await renew(player);
  takeCalls();
  for (const newGames of [0, 3, 6, 0]) {
    if (newGames) player.play(newGames);
    expect(await renew(player)).toMatchObject({ newGames });
    expect(takeCalls()).toEqual(['games']);
  }
});

it('gets the numbers right for every kind of game', async () => {
  const player = addPlayer({ games: 1, rp: 3000 });
  player.play(1, { mode: 'ranked', leaver: true });
  player.play(1, { mode: 'ranked', gambit: true });
  for (const mode of ['cobalt', 'loneWolf', 13, 77]) player.play(1, { mode });
  player.play(1, { row: { someNewKey: { deep: [1] }, causeOfDeath: 'a\0b\ud800' } });
  await renew(player);
  await flush();
  await clearCache(services.store);
  await expectComplete(player);
});

it('stores a player who has no recent games, with a history that is complete', async () => {
  const player = addPlayer();
  const log = vi.spyOn(services.log, 'info');
  expect(await renew(player)).toMatchObject({ newGames: 0, noRecentGames: true });
  await expectComplete(player);
  expect(log).toHaveBeenCalledWith(
    expect.objectContaining({ result: 'no_recent_games' }),
    'job ran',
  );
});

it('keeps games that the game has dropped', async () => {
  const player = addPlayer({ games: 15 });
  await renew(player);
  player.expireGames(15);
  expect(await renew(player)).toMatchObject({
    status: 'renewed',
    newGames: 0,
    noRecentGames: true,
  });
  player.play(2);
  await renew(player);
  await expectComplete(player);
});

it('declares a gap that the game has forgotten', async () => {
  const player = addPlayer({ games: 3 });
  await renew(player);
  await flush();
  const longAgo = Date.now() - 100 * DAY_MS;
  await services.store.db
    .updateTable('players')
    .set({ state: sql`jsonb_set(state, '{renewal,at}', ${String(longAgo)})` })
    .where('nickname', '=', player.nickname)
    .execute();
  await clearCache(services.store);
  await renew(player);
  expect((await stored(player)).state.blindSpots).toEqual([[longAgo, expect.any(Number)]]);
});

it.each([
  ['full-width digits', '２０４７１', '20471'],
  ['full-width letters', 'Ｏｗｌ７', 'Owl7'],
  ['half-width kana', 'ｶﾞﾝﾀﾞﾑ', 'ガンダム'],
  ['styled letters', '𝐁𝐨𝐥𝐝', 'Bold'],
  ['a rare Han character', '\uf9e1白', '\uf9e1白'],
])('finds a name with %s', async (_, typed, nickname) => {
  services.sim.addPlayer(nickname, { games: 1 });
  expect(await click({ nickname: typed })).toMatchObject({ status: 'renewed', nickname });
});

it('looks a name without games up again after the cooldown, and not in the background', async () => {
  services.config.RENEW_COOLDOWN_SECONDS = 60;
  onTestFinished(() => void (services.config.RENEW_COOLDOWN_SECONDS = 0));
  const player = addPlayer();
  for (let clicks = 0; clicks < 3; clicks++) await renew(player);
  expect(takeCalls()).toEqual(['lookup', 'games']);

  services.config.RENEW_COOLDOWN_SECONDS = 0.05;
  await eventually(() => renew(player).then(takeCalls)).toContain('lookup');

  await services.request(renewalId((await stored(player)).id), 'background');
  expect(takeCalls()).toEqual(['games']);
});
