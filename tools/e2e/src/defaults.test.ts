import { findPlayer } from '@restat/players';
import { jobId, renewalId } from '@restat/work';
import { describe, expect, it } from 'vitest';
import { playerPath } from './site-client.ts';
import { DEFAULT_SETTINGS as env } from './stack.ts';
import { ownStack } from './test-stack.ts';
import { until } from './until.ts';
import { watchPlayer } from './watch.ts';

describe('with default settings', { timeout: 60_000 }, () => {
  it('a first import counts all its games, says why it stalls, and is restarted by a click', async () => {
    // A scheduler would queue the lost import again, with its next flush.
    const { sim, site, url, services, store } = await ownStack({ env, roles: ['api', 'worker'] });
    const download = async () => (await site.get(playerPath('20471', '/export'))).headers;
    sim.addPlayer('20471', { games: 25 });
    sim.fail({ nickname: '20471', next: 'any', fault: 'http500', times: Infinity });
    expect((await site.renew('２０４７１')).body).toMatchObject({ newGames: 10, importing: true });
    const watcher = await watchPlayer(url, '20471');
    await watcher.sees({ renewal: { importStalled: 'upstream_down' } });
    const partial = await download();
    expect(partial.get('history-complete')).toBe('false');
    expect(partial.get('content-disposition')).toContain('20471-games-partial.csv');

    const { id: playerId } = await findPlayer(store, '20471');
    await services.queue.forget(jobId('history', playerId));
    sim.clearFaults();
    await watcher.sees({ renewal: { importStalled: 'import_stopped' } });
    expect((await site.renew('20471')).body).toMatchObject({ status: 'fresh', importing: true });
    await watcher.sees({ renewal: { newGames: 25 } });
    expect((await download()).get('history-complete')).toBe('true');
    expect((await services.schedule.dueInMs(renewalId(playerId))) / 60_000).toBeCloseTo(28, -1);
  });

  it('everyone in a queue learns what holds it up, and for how long', async () => {
    const stack = await ownStack({ env, roles: ['api'] });
    for (let index = 1; index <= 15; index++) await stack.site.renew(`Name${index}`, '?wait=0');
    const last = async () => (await stack.site.get(playerPath('Name15', '/renewal'))).body;
    expect(await last()).toEqual({ status: 'queued', position: 15, reason: 'no_worker' });

    await stack.services.budget.throttled(60_000);
    await stack.start('worker');
    await until('it is throttled', async () => (await last()).reason === 'throttled');
    // What is left of the pause, and 30 calls at 0.85 a second.
    expect((await last()).waitSeconds).toBeGreaterThan(75);
    expect((await last()).waitSeconds).toBeLessThanOrEqual(105);

    await stack.site.admin.post('/api/admin/pause');
    await until('it is paused', async () => (await last()).reason === 'paused');
  });
});
