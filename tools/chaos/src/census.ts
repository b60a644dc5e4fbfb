import { isDeepStrictEqual } from 'node:util';
import { READ_AFTER_MS } from '@restat/census';
import type { Census } from '@restat/contracts';
import { recount, SiteClient } from '@restat/e2e';
import type { SimulatorOptions } from '@restat/simulator';
import { sql } from 'kysely';
import { eventually } from './patience.ts';
import type { Scene } from './scene.ts';

/** The census begins with ten seconds' worth of games to read. */
const WORLD_AGE_MS = READ_AFTER_MS + 10_000;

/** The frontier moves in steps, and so trails the games that are old enough. */
const FRONTIER_SLACK_IDS = 128;

export type Crowd = NonNullable<SimulatorOptions['crowd']> & { since: Date };

/** Strangers, whose games come of age for the census all through the run. */
export function crowdOf(idsPerSecond: number): Crowd {
  return { idsPerDay: idsPerSecond * 86_400, since: new Date(Date.now() - WORLD_AGE_MS) };
}

/** Gives the census a first game, in which a stored player took part. */
export async function startCensus({ load, apiUrls }: Scene, { since }: Crowd): Promise<void> {
  const first = load.newVisitor(0);
  first.gameIds.push(...first.player.play(1, { startedAt: since }));
  await first.visit({ games: 0 });
  const site = new SiteClient(apiUrls[0]!);
  await eventually(
    'the census has begun',
    async () => (await site.get<Census>('/api/census')).body.idsRead > 0,
  );
}

/** The census goes on meanwhile, so each check rests on one query. */
export async function auditCensus(scene: Scene, { since }: Crowd): Promise<void> {
  const { stack, ledger, load } = scene;
  const { truth: world } = stack.sim;
  const site = new SiteClient(scene.apiUrls[0]!);
  const dueId = world.idAt(Date.now() - READ_AFTER_MS) - FRONTIER_SLACK_IDS;
  const { lastGameId } = await eventually('the census has caught up', async () => {
    const { body } = await site.get<Census>('/api/census');
    return body.idsLeft === 0 && (body.lastGameId ?? 0) >= dueId ? body : null;
  });

  const players = load.everyone.map(({ player }) => player);
  const { stored, truth, read } = await recount(stack, { players });
  const played = [...world.games(world.idAt(since), (lastGameId ?? 0) + 1)];
  const unread = played.filter(({ gameId }) => !read.has(gameId));
  ledger.check('census', unread.length === 0, `${unread.length} games were never read`);
  const sum = (counts: object): number => Object.values(counts).reduce((a, b) => a + b, 0);
  ledger.check(
    'census',
    isDeepStrictEqual(stored, truth),
    `the rollups' ${sum(stored)} picks are not the world's ${sum(truth)}`,
  );

  const { rows: named } = await sql`
    select from participants
    where coalesce(nickname, nickname_hash, user_code_hash) is not null
      and game_id <> all(${load.everyone.flatMap(({ gameIds }) => gameIds)}::bigint[])
  `.execute(stack.store.db);
  ledger.check('census', named.length === 0, `${named.length} strangers' rows have a name`);
  ledger.notes.push(`The census read ${played.length} games; ${sum(truth)} picks were recounted.`);
}
