import { expect, test } from 'vitest';
import { sharedSite } from './site.ts';
import { expectSoundPage } from './visitor.ts';

const { stack, ...site } = sharedSite();

test('a game in progress says so, and fills in by itself once it is over', async () => {
  const [gameId] = stack.sim.addPlayer('Early').play(1, { inProgress: true, placement: 7 });
  await stack.site.renew('Early');
  const page = await site.visit(`/games/${gameId}`);
  const notice = page.getByText('In progress');
  const names = () => page.locator('main a[href^="/players/"]').count();
  await notice.waitFor();
  await expectSoundPage(page);
  const whileInProgress = await names();

  stack.sim.finishGame(gameId);
  await stack.renewals.schedule.schedule(`game:${gameId}`, 0);
  await notice.waitFor({ state: 'detached' });
  expect(await names()).toBeGreaterThan(whileInProgress);
});
