// Has the build of 0.2.0 (commit 1f470cd) write format-2.json.gz and format-2.backup.
// Usage: node tools/run.mjs tools/e2e/src/upgrade/write-format-2.ts <the release's dist folder>
import { rmSync } from 'node:fs';
import { WorkQueue } from '@restat/redis-queues';
import { startSimulator } from '@restat/simulator';
import { HOUR_MS } from '@restat/stats';
import { repositoryPath } from '@restat/testing';
import { censusDone } from '../census-truth.ts';
import { issueChannel, postHook } from '../channel.ts';
import { playerPath, SiteClient } from '../site-client.ts';
import { until } from '../until.ts';
import { repliesAbout, startRelease } from './release.ts';

const FIXTURE = repositoryPath('tools/e2e/src/upgrade/format-2');
const LANES = ['click', 'burst', 'live', 'import', 'background', 'census'];

const sim = await startSimulator({ crowd: { idsPerDay: 48 } });
const { redis, restat, start, save } = await startRelease(process.argv[2]!, sim);
const census = (hours: number): Record<string, string> => ({
  PERIODIC_RENEWAL: 'on',
  CENSUS: 'on',
  CENSUS_DAYS: String(hours / 24),
});
const jobIds = (): Promise<string[]> => redis.hkeys('restat:queue:work:jobs');
const idle = (): Promise<boolean> => until('no job is left', async () => !(await jobIds())[0]);

const api = await start('api', census(3));
let [worker, scheduler] = [await start('worker', census(3)), await start('scheduler', census(3))];
const site = new SiteClient(api.url);

// The test adds these players in this order too, so that their tokens work.
const ann = sim.addPlayer('Ann', { games: 12, rp: 6400 });
const [mate, gone] = [sim.addPlayer('달빛', { games: 2 }), sim.addPlayer('Gone', { games: 1 })];
sim.addPlayer('Pending', { games: 3 });
sim.addPlayer('Importer', { games: 12, rp: 3000 });
const [opened, shared, lobby, unfetched] = [9, 8, 7, 6].flatMap((hours) =>
  ann.play(1, {
    with: [mate, gone],
    mode: 'ranked',
    startedAt: new Date(Date.now() - hours * HOUR_MS),
  }),
);
mate.play(1, { mode: 'cobalt', startedAt: new Date(Date.now() - 5 * HOUR_MS) });
mate.play(1, { row: { playerKill: 'many' }, startedAt: new Date(Date.now() - 4 * HOUR_MS) });
for (const { nickname } of [ann, mate, gone]) await site.renew(nickname);
await site.post(`/api/games/${opened}/renew`);
const channel = await issueChannel(site, 'Ann');
const overlay = (await site.post(playerPath('Ann', '/overlays'), { delaySeconds: 90 })).body;
await site.admin.post('/api/admin/groups', { name: 'Night Owls', nicknames: ['Ann', '달빛'] });
await censusDone({ site, sim });
await idle();
restat('erase', 'Gone');
rmSync(`${FIXTURE}.backup`, { force: true });
restat('backup', `${FIXTURE}.backup`);
const backedUp = await repliesAbout(site, ['Ann', '달빛'], [opened, shared]);

// The census is given more hours, and its lobbies wait for a flush that is a day away.
await Promise.all([worker.stop(), scheduler.stop()]);
scheduler = await start('scheduler', { ...census(5), FLUSH_INTERVAL_SECONDS: '86400' });
worker = await start('worker', census(5));
await until('lobbies wait', async () => (await redis.scard('restat:queue:pending-lobbies')) > 1);
await idle();
await scheduler.kill();

// So do two games of a stored player, a whole player, and the lobby that a visitor opened.
ann.play(2, { mode: 'ranked' });
for (const nickname of ['Ann', 'Pending']) await site.renew(nickname);
await site.post(`/api/games/${lobby}/renew`);
await postHook(api.url, 'publish', channel, 1);
await idle();

// The game does not answer these calls, so the worker dies with their jobs under lease.
const gates = [{ next: 'any' }, { kind: 'rank' }, { kind: 'stats' }, { kind: 'game' }] as const;
const arrivals = gates.map((filter) => sim.hold(filter).arrived);
await site.renew('Importer');
await site.post(`/api/games/${unfetched}/renew?wait=0`);
await Promise.all(arrivals);
await worker.kill();

const replies = await repliesAbout(site, ['Ann', '달빛', 'Pending'], [opened, shared, lobby]);
for (const nickname of ['Pending', 'Waiting']) await site.renew(nickname, '?wait=0');
await site.post(`/api/leaderboard/renew?wait=0&season=${sim.seasonId - 2}`);
await api.stop();

// The other kinds come only with time or an outage, so they are pushed as the release pushes them.
const censusId = sim.truth.idAt(Date.now() - 12 * HOUR_MS);
const queue = new WorkQueue(redis, { prefix: 'restat:queue:work', lanes: LANES, abandoned: null });
await queue.push('probe', { lane: 'click' });
for (const id of ['catalog', 'leaderboard']) await queue.push(id, { lane: 'import' });
const clickedId = (await jobIds()).find(Number);
await queue.push(`recheck:${clickedId}`, { lane: 'background' });
for (const id of ['scout', `census:${censusId}`]) await queue.push(id, { lane: 'census' });
queue.close();

const waitingLobbies = (await redis.smembers('restat:queue:pending-lobbies')).map(Number);
const facts = { channel, overlay, unfetched, censusId, waitingLobbies, jobIds: await jobIds() };
await save(`${FIXTURE}.json.gz`, { replies, backedUp, ...facts });
