import { PROBLEMS } from '@restat/contracts';
import { findPlayer } from '@restat/players';
import { renewalId } from '@restat/work';
import { expect, test } from 'vitest';
import { playerPath } from '../site-client.ts';
import { DEFAULT_SETTINGS } from '../stack.ts';
import { until } from '../until.ts';
import { sharedSite } from './site.ts';
import { expectCount, expectText, search } from './visitor.ts';

// The demo's rate, so that the catalog and the games do not take a second each.
const { stack, ...site } = sharedSite({
  env: { ...DEFAULT_SETTINGS, ER_API_RPS: '50' },
  prepare: (sim) => sim.addPlayer('Champion', { games: 3, rp: 9000 }),
});

const status = (page) => page.locator('.renewal-status');

test('a visitor mistypes, imports, meets the cooldown, and gets the next game by the schedule', async () => {
  const player = stack.sim.addPlayer('20471', { games: 25 });
  const page = await site.visit('/', { width: 390, expectedErrors: /status of 404 .*\/renew$/ });
  await search(page, '2047');
  await expectText(status(page), 'knows no player of this name');
  expect(await page.getByRole('search').getByRole('combobox').inputValue()).toBe('2047');

  await search(page, '２０４７１');
  await expectText(status(page), /^25 new games$/);
  await expectText(page.locator('.history'), /25 games since .*History complete/);
  await page.getByRole('button', { name: /Renew in \d\d? s/, disabled: true }).waitFor();

  player.play(1);
  expect((await stack.site.renew('20471')).body.status).toBe('fresh');
  const { schedule } = stack.services;
  const id = renewalId((await findPlayer(stack.store, '20471')).id);
  expect((await schedule.dueInMs(id)) / 60_000).toBeCloseTo(28, -1);
  await schedule.schedule(id, 0);
  await expectText(page.locator('.history'), /26 games since/);

  await page.locator('.game-opener').first().click();
  await expectCount(page.locator('.participant'), 24);
  await page.getByRole('link', { name: 'Leaderboard', exact: true }).click();
  await page.getByRole('link', { name: 'Champion' }).click();
  await expectText(status(page), '3 new games');
}, 60_000);

test('opening 21 games leaves the allowance for Renew alone', async () => {
  await site.addStored('Reader', { games: 21 });
  await stack.idle();
  const opened = await Promise.all(
    (await stack.site.games('Reader')).map(({ gameId }) =>
      stack.site.post(`/api/games/${gameId}/renew`),
    ),
  );
  expect(opened.map(({ body }) => body.status)).toEqual(Array(21).fill('renewed'));
  await site.addStored('Next', { games: 1 });
});

test('a streamer is in the cooldown, and their overlay still gets a new game', async () => {
  const player = await site.addStored('Streamer', { games: 2 });
  const { body } = await stack.site.post(playerPath('Streamer', '/overlays'), {});
  // A scripted game lasts 15 minutes, so this one ends after the session has begun.
  player.play(1, { mode: 'ranked', placement: 4, startedAt: new Date(Date.now() - 880_000) });
  const overlay = await site.visit(`/overlay/${body.token}`);
  await expectText(overlay.locator('.overlay'), '#4');
});

test('Diagnose never says that nothing is wrong while every call to the game fails', async () => {
  const findings = async () =>
    (await stack.site.admin.get('/api/admin/players/Bystander')).body.findings.join(' ');
  const isWell = async () => (await findings()).startsWith('Nothing is wrong');
  await site.addStored('Bystander', { games: 1 });
  await until('all is well', isWell);
  await stack.idle();

  stack.sim.fail({ fault: 'http500', times: Infinity });
  await stack.site.renew('Visitor', '?wait=0');
  await until('a call has failed', async () => (await stack.services.verdict.read()).failing);
  await until('it is called an outage', async () => {
    const said = await findings();
    expect.soft(said).not.toContain('Nothing is wrong');
    return said.includes(PROBLEMS.upstream_down.title);
  });

  stack.sim.clearFaults();
  await until('all is well again', isWell);
});
