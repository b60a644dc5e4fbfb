import { highestGap, isImporting } from '@restat/players';
import { jobId } from '@restat/work';
import { eventually } from '@restat/work/fixture';
import { describe, expect, it } from 'vitest';
import { renewalState } from '../renewal-state.ts';
import { useRenewals } from '../renewals.fixture.ts';
import { restartImport } from '../stalled-import.ts';

const { services, addPlayer, click, renew, stored, historyOf, expectComplete } = useRenewals();
const pagesAsked = () => services.sim.calls.filter(({ kind }) => kind === 'games');

describe('an import', () => {
  it.each([
    { fullLastPageHasNext: false },
    { fullLastPageHasNext: true, emptyLaterPage: 'notFound' },
    { fullLastPageHasNext: true, emptyLaterPage: 'empty', lookupKey: 'uid' },
  ])('fetches no page twice, with %o', async (behaviour) => {
    Object.assign(services.sim.behaviour, behaviour);
    const player = addPlayer({ games: 60 });
    await renew(player);
    await expectComplete(player);
    const pages = pagesAsked().map(({ next }) => next);
    expect(new Set(pages).size).toBe(pages.length);
    expect(pages).toHaveLength(behaviour.fullLastPageHasNext ? 8 : 6);
  });

  it('answers after the newest page, and says that more is coming', async () => {
    const player = addPlayer({ games: 25 });
    const gate = services.sim.hold({ kind: 'games', next: 'any' });
    expect(await click(player)).toMatchObject({ newGames: 10, importing: true });
    expect((await historyOf(player)).games).toHaveLength(10);
    gate.release();
    await services.idle();
    await expectComplete(player);
  });

  it('goes on after a page fails', async () => {
    const player = addPlayer({ games: 35 });
    services.sim.fail({ kind: 'games', next: 'any', fault: 'halfBody' });
    await renew(player);
    await expectComplete(player);
    expect(pagesAsked()).toHaveLength(5);
  });

  it('does not take a token gone stale for the end of the list', async () => {
    services.sim.behaviour.renameKeepsOldGames = true;
    const player = addPlayer({ games: 35 });
    const { nickname } = player;
    const gate = services.sim.hold({ kind: 'games', next: 'any' });
    await click(player);
    await gate.arrived;
    player.rename(`${nickname}b`);
    gate.release();
    await services.idle();
    const { state } = await stored({ nickname });
    expect([highestGap(state), isImporting(state)]).toEqual([expect.any(Number), false]);
    await renew(player);
    await expectComplete(player);
  });

  it('says why it stalls, and counts all its games once it is restarted', async () => {
    const player = addPlayer({ games: 25 });
    const state = async () => renewalState(services, player.nickname, await stored(player));
    services.sim.fail({ kind: 'games', next: 'any', fault: 'http500', times: Infinity });
    await click(player);
    await eventually(state).toMatchObject({ newGames: 10, importStalled: 'upstream_down' });

    await services.queue.forget(jobId('history', (await stored(player)).id));
    services.sim.clearFaults();
    await eventually(state).toMatchObject({ importStalled: 'import_stopped' });
    await restartImport(services, await stored(player), async () => {});
    await eventually(state).toMatchObject({ newGames: 25, importStalled: undefined });
  });
});

describe('a gap', () => {
  it('of 35 games is filled', async () => {
    const player = addPlayer({ games: 12 });
    await renew(player);
    player.play(35);
    expect(await renew(player)).toMatchObject({ newGames: 10 });
    await expectComplete(player);
  });

  it.each([0, 9, 10, 20])('left by a late row is filled, %i games later', async (later) => {
    const player = addPlayer({ games: 12 });
    player.play(1, { late: true, leaver: true });
    player.play(1);
    await renew(player);
    player.publishLateRows();
    player.play(later);
    await renew(player);
    await expectComplete(player);
  });
});
