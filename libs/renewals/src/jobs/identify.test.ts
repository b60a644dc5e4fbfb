import { findPlayer } from '@restat/players';
import { renewalId } from '@restat/work';
import { beforeEach, describe, expect, it } from 'vitest';
import { useRenewals } from '../renewals.fixture.ts';

const { services, addPlayer, click, renew, flush, stored, expectComplete } = useRenewals();

/** Everyone in Postgres who has or had this nickname. */
async function holders({ nickname }) {
  await flush();
  return services.store.db
    .selectFrom('players')
    .innerJoin('player_games', 'player_id', 'id')
    .select(({ fn }) => ['current', fn.countAll().as('games')])
    .where('nickname', '=', nickname)
    .groupBy('id')
    .orderBy('id')
    .execute();
}

describe.each([true, false])('with userCode %s', (userCode) => {
  beforeEach(() => void (services.sim.behaviour.userCode = userCode));

  it.each([
    [2, false],
    [25, true],
  ])('a stale token is resolved again, %i games later', async (count, unauthorizedAsHttp401) => {
    Object.assign(services.sim.behaviour, { unauthorizedAsHttp401 });
    const player = addPlayer({ games: 3 });
    await renew(player);
    player.invalidateTokens();
    player.play(count);
    await renew(player);
    await expectComplete(player);
    expect(await holders(player)).toEqual([{ current: true, games: 3 + count }]);
  });

  it.each([
    { takenNameAnswer: 'mismatch' },
    { takenNameAnswer: 'mismatchHttp403' },
    { takenNameAnswer: 'notFound' },
    { tokenSurvivesRename: true },
  ])('a nickname taken over by a teammate starts a new history, with %o', async (behaviour) => {
    Object.assign(services.sim.behaviour, { renameKeepsOldGames: true }, behaviour);
    const [first, teammate] = [addPlayer({ games: 3 }), addPlayer({ games: 1 })];
    const { nickname } = first;
    first.play(1, { with: [teammate] });
    await renew(first);
    first.rename(`${nickname}gone`);
    first.play(1);
    teammate.rename(nickname);
    teammate.play(12);
    await renew(teammate);
    await expectComplete(teammate);
    expect(await holders(teammate)).toEqual([
      { current: false, games: 4 },
      { current: true, games: 14 },
    ]);
  });
});

it('asks again when the call that tells two people apart fails, instead of guessing', async () => {
  services.sim.behaviour.userCode = false;
  const player = addPlayer({ games: 3 });
  await renew(player);
  player.invalidateTokens();
  player.play(15);
  services.sim.fail({ kind: 'games', next: 'any', fault: 'http500' });
  await renew(player);
  expect(await holders(player)).toEqual([{ current: true, games: 18 }]);
});

it('keeps a player whose userCode has changed, on the evidence of their row', async () => {
  const player = addPlayer({ games: 3 });
  player.play(1, { row: { userCode: 'seen-with-another-key' } });
  await renew(player);
  player.play(12);
  await renew(player);
  services.sim.calls.length = 0;
  await renew(player);
  expect(services.sim.calls).toHaveLength(1);
  expect(await holders(player)).toEqual([{ current: true, games: 16 }]);
});

it('mends a stale token in the background, though an earlier lookup found no games', async () => {
  const player = addPlayer();
  await renew(player);
  player.play(1);
  await renew(player);
  player.invalidateTokens();
  player.play(2);
  await services.request(renewalId((await stored(player)).id), 'background');
  await expectComplete(player);
});

it('finds another letter case when only one player matches', async () => {
  const { sim, store } = services;
  await renew(addPlayer({ games: 1 })); // Finding them shows that there is no maintenance.
  sim.behaviour.caseSensitiveLookup = true;
  const [upper, lower] = [sim.addPlayer('ECHO', { games: 1 }), sim.addPlayer('echo', { games: 2 })];
  expect(await renew({ nickname: 'Echo' })).toMatchObject({ reason: 'player_not_found' });
  await renew(upper);
  expect(await findPlayer(store, 'Ｅcho')).toMatchObject({ nickname: 'ECHO' });
  expect(await renew({ nickname: 'Echo' })).toMatchObject({ nickname: 'ECHO' });

  expect(await renew(lower, true)).toMatchObject({ nickname: 'echo' });
  await expectComplete(lower);
  await expectComplete(upper);
  expect(await findPlayer(store, 'Echo')).toBeNull();
});

it('makes one player of simultaneous first clicks in different letter cases', async () => {
  const player = services.sim.addPlayer('Twins', { games: 2 });
  const outcomes = await Promise.all(
    ['twins', 'TWINS', 'Twins', 'tWins'].map((nickname) => click({ nickname })),
  );
  expect(outcomes).toMatchObject(Array(4).fill({ nickname: 'Twins' }));
  expect(await holders(player)).toEqual([{ current: true, games: 2 }]);
});
