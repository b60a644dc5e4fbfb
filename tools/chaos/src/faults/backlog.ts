import { setTimeout as sleep } from 'node:timers/promises';
import { pendingStats } from '@restat/renewals';
import { redisInfo } from '@restat/runtime';
import { backlogLimitBytes } from '@restat/work';
import { MANY_GAMES } from '../load.ts';
import { eventually, inTime } from '../patience.ts';
import { type Fault, recover, storedVisitor } from '../scene.ts';
import type { Visitor } from '../visitor.ts';
import { startPostgresAgain } from './postgres.ts';

const FULL_RUN_GAMES = 70_000;
const CLIENTS = 8;
const GROWTH_LIMIT_MS = 600_000;

/** The most that leave no gap to import. */
const GAMES_PER_VISIT = 6;

/** Longer than an idle worker takes to claim a job that it is willing to run. */
const LEFT_WAITING_MS = 1500;

const megabytes = (bytes: number): string => `${Math.round(bytes / 2 ** 20)} MB`;

/** Postgres stays down while cached players play on, until the site refuses their clicks. */
export const growBacklog: Fault = {
  name: 'backlog',
  times: 1,
  async inject(scene) {
    const { stack, ledger, load, streamers, short } = scene;
    await Promise.all([load, ...streamers].map((busy) => busy.pause()));
    const crowd = Array.from({ length: CLIENTS * (short ? 2 : 60) }, () => load.newVisitor(5));
    let arrived = 0;
    await visitInTurn(crowd, () => arrived++ >= crowd.length);
    const importer = await storedVisitor(scene);
    await stack.flushed();
    await scene.postgres.kill();

    await importer.visit({ games: MANY_GAMES });
    await eventually(
      'an import runs under a small backlog',
      async () => (await importer.profile())?.history.complete,
    );

    const limitBytes = backlogLimitBytes(stack.services);
    await visitInTurn(
      crowd,
      async () => (await pendingStats(stack.store)).bytes > 0.6 * limitBytes,
    );
    await eventually('an import is left waiting while clicks are served', async () => {
      await importer.visit({ games: MANY_GAMES });
      await sleep(LEFT_WAITING_MS);
      const { lanes } = await stack.services.queue.stats();
      return lanes.some(({ lane, oldestAgeMs }) => lane === 'import' && oldestAgeMs >= 1000);
    });
    const refused = (): boolean => ledger.seen().has('backlog_full');
    ledger.check('behaviour', !refused(), 'clicks were refused before background work stopped');

    await visitInTurn(crowd, refused);
    const { games, bytes } = await pendingStats(stack.store);
    const { used_memory, maxmemory } = await redisInfo(stack.store.redis);
    ledger.notes.push(
      `Clicks were refused at ${games} pending games (${megabytes(bytes)}); Redis used ${megabytes(Number(used_memory))} of ${megabytes(Number(maxmemory))}.`,
    );
    ledger.check('behaviour', short || games >= FULL_RUN_GAMES, `refused at only ${games} games`);
    ledger.check('behaviour', await importer.profile(), 'a full backlog stopped reads');

    await startPostgresAgain(scene);
    await recover(scene);
    for (const paused of [load, ...streamers]) paused.start();
  },
};

async function visitInTurn(
  crowd: Visitor[],
  done: () => boolean | Promise<boolean>,
): Promise<void> {
  const line = [...crowd];
  let finished = false;
  async function client(): Promise<void> {
    while (!finished && !(await done())) {
      const visitor = line.shift()!;
      const giveUp = (): boolean => finished || visitor.answers.at(-1) === 'backlog_full';
      await visitor.visit({ games: GAMES_PER_VISIT, giveUp });
      line.push(visitor);
    }
  }
  const clients = Promise.all(Array.from({ length: CLIENTS }, client));
  await inTime('the backlog has grown', clients, GROWTH_LIMIT_MS).finally(() => (finished = true));
}
