import { rmSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Census, GamesPage } from '@restat/contracts';
import { playerPath, SiteClient } from '@restat/e2e';
import { type SimPlayer, startSimulator } from '@restat/simulator';
import { freePort, repositoryPath, runCommand, temporaryFolder } from '@restat/testing';
import { atMost, figuresOf, percentile, type Sample, type Suite } from '../suite.ts';
import { elapsedMs, familyMemory } from './usage.ts';

const RUN_MS = 120_000;
const PLAYERS = 24;
const VISITORS = 8;
const READING_MS = 500;

/** By a word in their commands; the rest is `up` itself and its watchdogs. */
const PARTS = ['roles', 'redis', 'postgres'];

function sampleMemory(pid: number): Sample {
  const sample: Sample = { all: 0, up: 0 };
  for (const { command, mb } of familyMemory(pid)) {
    const part = PARTS.find((word) => command.includes(word)) ?? 'up';
    for (const name of ['all', part]) sample[name] = (sample[name] ?? 0) + mb;
  }
  return sample;
}

/** Plays, clicks Renew, and looks at the profile, a game and the site's other pages. */
async function visit(site: SiteClient, player: SimPlayer, clicksMs: number[]): Promise<void> {
  async function expectOk<Body>(answer: Promise<{ status: number; body: Body }>): Promise<Body> {
    const { status, body } = await answer;
    if (status >= 400) throw new Error(`A visitor got ${status}: ${JSON.stringify(body)}`);
    return body;
  }
  const { nickname } = player;
  player.play(1, { mode: 'ranked' });
  clicksMs.push(await elapsedMs(() => expectOk(site.renew(nickname))));
  const { games } = await expectOk(site.get<GamesPage>(playerPath(nickname, '/games')));
  for (const path of [
    `/players/${nickname}`,
    ...['/summary', '/teammates', '/insights'].map((part) => playerPath(nickname, part)),
    ...['', '/api'].flatMap((root) =>
      [`/games/${games[0]?.gameId}`, '/characters', '/leaderboard'].map((page) => root + page),
    ),
    '/api/catalog',
    '/api/glossary',
  ]) {
    await expectOk(site.get(path));
    await sleep(READING_MS);
  }
}

export const memoryUp: Suite = {
  name: 'memory-up',
  description:
    'all that `restat up` runs with a production key, while the census reads and visitors browse',
  async run() {
    const [sim, folder, port] = await Promise.all([
      startSimulator({ crowd: {}, keepCalls: false }),
      temporaryFolder('memory'),
      freePort(),
    ]);
    const players = Array.from({ length: PLAYERS }, (_, index) =>
      sim.addPlayer(`Visitor${index}`, { games: 40, rp: 3000 + 100 * index }),
    );
    const env = {
      PATH: process.env.PATH,
      DATA_DIR: folder,
      PORT: String(port),
      ER_API_KEY: 'bench',
      ER_API_URL: sim.url,
      ER_API_RPS: '50',
      CLIENT_RENEWS_PER_MINUTE: '0',
    };
    const bin = repositoryPath('dist/restat.mjs');
    const up = runCommand([process.execPath, bin, 'up'], { env, cwd: folder });
    try {
      await up.printed(/Ctrl-C stops/);
      const site = new SiteClient(`http://127.0.0.1:${port}`);
      const endAt = Date.now() + RUN_MS;
      const samples: Sample[] = [];
      const clicksMs: number[] = [];
      let visits = 0;
      const visitor = async (): Promise<void> => {
        while (Date.now() < endAt) await visit(site, players[visits++ % PLAYERS]!, clicksMs);
      };
      const watcher = async (): Promise<void> => {
        for (; Date.now() < endAt; await sleep(500)) samples.push(sampleMemory(up.pid));
      };
      await Promise.all([watcher(), ...Array.from({ length: VISITORS }, visitor)]);
      if (/ stopped \(/.test(up.output())) throw new Error('A process died');

      const { games } = (await site.get<Census>('/api/census')).body;
      const [p50, p99] = [percentile(clicksMs, 0.5), percentile(clicksMs, 0.99)];
      const work = { visits, 'census games': games, 'click p50 ms': p50, 'click p99 ms': p99 };
      const largest = Math.max(...samples.map(({ all }) => all!));
      return {
        figures: [...figuresOf('MB of PSS', samples), ...figuresOf('meanwhile', [work])],
        targets: [atMost(400, 'MB at its largest', largest)],
      };
    } catch (cause) {
      throw new Error(`restat up printed:\n${up.output()}`, { cause });
    } finally {
      await up.end();
      await sim.close();
      rmSync(folder, { recursive: true });
    }
  },
};
