import { isDeepStrictEqual } from 'node:util';
import { CACHE_PREFIX, QUEUE_PREFIX } from '@restat/db';
import { highestGap, type PlayerState } from '@restat/players';
import { type RawBuilder, sql } from 'kysely';
import { eventually } from './patience.ts';
import type { Scene } from './scene.ts';
import type { Visitor } from './visitor.ts';

/** Under `restat:queue:`, what must be gone once all work is done. */
const WORK_IN_PROGRESS =
  /^(pending(-games|-lobbies|:(?!since))|work:(jobs|waiting|leases|spenders|places))/;

/** Judges a site whose load has stopped. */
export async function audit(scene: Scene): Promise<void> {
  const { load, ledger } = scene;
  await settle(scene);
  const behind = await auditAsLeft(scene);
  // A wipe or failover is allowed to cost refetching.
  for (const visitor of behind) await visitor.visit({ games: 0 });
  await settle(scene);
  for (const visitor of load.everyone) await auditGames(scene, visitor);
  await auditTables(scene);
  await auditRedis(scene);
  const games = load.everyone.reduce((sum, { gameIds }) => sum + gameIds.length, 0);
  ledger.notes.push(
    `Audited ${games} games of ${load.everyone.length} players, ${behind.length} of whom needed one more renewal.`,
  );
}

export function auditProcesses({ stack, ledger, crashed }: Scene): void {
  for (const { role, lines } of crashed())
    ledger.check('crashes', false, `the ${role} exited: ${JSON.stringify(lines.at(-1))}`);
  for (const line of stack.processes.flatMap(({ lines }) => lines))
    ledger.check('crashes', line.level !== 'error' && line.level !== 'fatal', JSON.stringify(line));
}

async function rowsOf<Row>({ stack }: Scene, query: RawBuilder<Row>): Promise<Row[]> {
  return (await query.execute(stack.store.db)).rows;
}

/** Waits for the site to run out of work. What it leaves undone, the checks that follow name. */
async function settle(scene: Scene): Promise<void> {
  const { store, services } = scene.stack;
  await eventually('the site is at rest', async () => {
    const { running, retrying, lanes } = await services.queue.stats();
    if (running + retrying > 0 || lanes.some(({ depth }) => depth > 0)) return false;
    if ((await store.pending.stats()).entries > 0) return false;
    const players = await rowsOf(scene, sql<{ state: PlayerState }>`select state from players`);
    return players.every(({ state }) => highestGap(state) === null);
  }).catch(() => {});
}

/** Checks each history before any further renewal can mend it. Resolves to those that are behind. */
async function auditAsLeft(scene: Scene): Promise<Visitor[]> {
  const { ledger, load } = scene;
  const rows = await rowsOf(
    scene,
    sql<{ nickname: string; state: PlayerState; ids: number[] }>`
      select nickname, state,
        to_json(array(select game_id from player_games where player_id = players.id)) as ids
      from players`,
  );
  const players = new Map(rows.map((row) => [row.nickname, row]));
  return load.everyone.filter(({ nickname, gameIds, renewed }) => {
    const { state = {}, ids = [] } = players.get(nickname) ?? {};
    const stored = new Set(ids);
    const missing = gameIds.filter((id) => !stored.has(id));

    const owed = renewed.findLast(({ from, to }) => !ledger.mayBeLost(from, to))?.games ?? 0;
    const lost = gameIds.slice(0, owed).filter((id) => !stored.has(id));
    ledger.check('kept', lost.length === 0, `${nickname} lacks ${lost.length} of ${owed} games`);

    const newest = Math.max(0, ...(state.renewal?.ids ?? []));
    const holes = missing.filter((id) => id <= newest);
    const complete = highestGap(state) === null;
    ledger.check('holes', complete, `nothing is importing the rest of ${nickname}'s history`);
    ledger.check(
      'holes',
      !complete || holes.length === 0,
      `${nickname} is called complete and lacks ${holes.length} older games`,
    );
    return missing.length > 0;
  });
}

async function auditGames(scene: Scene, visitor: Visitor): Promise<void> {
  const { nickname, player } = visitor;
  const rows = await rowsOf(
    scene,
    sql<{ startedAt: Date }>`
      select game_id as "gameId", started_at as "startedAt", mode, character_code as "characterCode",
        placement, won, kills, deaths, assists, damage, rp_change as "rpChange"
      from player_games join players on players.id = player_id
      where nickname = ${nickname} and current and (raw ->> 'gameId')::bigint = game_id
      order by game_id desc`,
  );
  const stored = rows.map((row) => ({ ...row, startedAt: row.startedAt.toISOString() }));
  const played = player.history();
  scene.ledger.check(
    'equal',
    isDeepStrictEqual(stored, played),
    `${nickname}'s ${stored.length} stored games are not the ${played.length} played`,
  );
  const { history } = await eventually('a profile is served', () => visitor.profile());
  scene.ledger.check(
    'visible',
    history.complete && history.games === played.length,
    `${nickname} played ${played.length} games, and the site says ${JSON.stringify(history)}`,
  );
}

async function auditTables(scene: Scene): Promise<void> {
  const { ledger } = scene;
  const count = async (query: RawBuilder<unknown>): Promise<number> =>
    (await rowsOf(scene, query)).length;

  // No two visitors share a game, so a game under two players is stored twice as well.
  const games = await count(sql`select from player_games group by game_id having count(*) > 1`);
  ledger.check('once', games === 0, `${games} games have more than one row`);
  const names = await count(sql`select from players group by nickname having count(*) > 1`);
  ledger.check('once', names === 0, `${names} nicknames have more than one player`);
  const setAside = await count(sql`select from set_aside_rows`);
  ledger.check('equal', setAside === 0, `${setAside} rows were set aside`);

  const drifted = await count(sql`
    with counted as (
      select mode, (started_at at time zone 'UTC')::date, tier, character_code, weapon_code,
        count(*), sum(won::int), sum((placement <= 3)::int), sum(placement), sum(damage)
      from participants where not bot and not erased group by 1, 2, 3, 4, 5
    ), kept as (
      select mode, day, tier, character_code, weapon_code, sum(games), sum(wins), sum(top3),
        sum(placement_sum), sum(damage_sum)
      from character_days where games <> 0 group by 1, 2, 3, 4, 5
    )
    (table counted except table kept) union all (table kept except table counted)`);
  ledger.check('totals', drifted === 0, `${drifted} rows differ from a recount`);
}

async function auditRedis({ stack: { store }, ledger }: Scene): Promise<void> {
  let left: string[] = [];
  // The census works in bursts, between which nothing may be left.
  await eventually('no work is in progress', async () => {
    const keys = await store.redis.keys(`${QUEUE_PREFIX}*`);
    left = keys.filter((key) => WORK_IN_PROGRESS.test(key.slice(QUEUE_PREFIX.length)));
    return left.length === 0;
  }).catch(() => {});
  for (const key of left) ledger.check('leftovers', false, `${key} is still there`);
  for (const key of await store.redis.keys(`${CACHE_PREFIX}*`))
    ledger.check('leftovers', (await store.redis.ttl(key)) !== -1, `${key} can never be evicted`);
}
