// Has the build of 0.1.0 (commit 4910659) write format-1.json.gz.
// Usage: node tools/run.mjs tools/e2e/src/upgrade/write-format-1.ts <the release's dist folder>
import { startSimulator } from '@restat/simulator';
import { repositoryPath } from '@restat/testing';
import { issueChannel } from '../channel.ts';
import { playerPath, SiteClient } from '../site-client.ts';
import { until } from '../until.ts';
import { repliesAbout, startRelease } from './release.ts';

const sim = await startSimulator();
const { redis, restat, start, playerGames, save } = await startRelease(process.argv[2]!, sim);
const [api, worker, scheduler] = [
  await start('api'),
  await start('worker'),
  await start('scheduler'),
];
const site = new SiteClient(api.url);

const ann = sim.addPlayer('Ann', { games: 12, rp: 6400 });
const [mate, gone] = [sim.addPlayer('달빛', { games: 2 }), sim.addPlayer('Gone', { games: 1 })];
const [opened, shared] = ann.play(2, {
  with: [mate, gone],
  mode: 'ranked',
  bots: 3,
  botsHaveRows: true,
});
ann.play(1, { mode: 'cobalt' });
mate.play(1, { row: { playerKill: 'many' } });
mate.play(1, { row: { equipment: 'odd' } });
for (const { nickname } of [ann, mate, gone]) await site.renew(nickname);
await site.post(`/api/games/${opened}/renew`);
const channel = await issueChannel(site, 'Ann');
const overlay = (await site.post(playerPath('Ann', '/overlays'), { delaySeconds: 90 })).body;
await until('the games are stored', async () => (await playerGames()).length === 22);
restat('erase', 'Gone');

// These stay in Redis: two games and a whole player who wait for the flush, and a click for a worker.
await scheduler.stop();
ann.play(2, { mode: 'ranked' });
sim.addPlayer('Pending', { games: 3 });
for (const nickname of ['Ann', 'Pending']) await site.renew(nickname);
await until('ranks are fetched', async () => (await redis.hlen('restat:queue:work:jobs')) === 0);
await worker.stop();
await site.renew('Waiting', '?wait=0');

const replies = await repliesAbout(site, ['Ann', '달빛', 'Pending'], [opened, shared]);
await api.stop();
await save(repositoryPath('tools/e2e/src/upgrade/format-1.json.gz'), { replies, channel, overlay });
