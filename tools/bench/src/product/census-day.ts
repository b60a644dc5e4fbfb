import { setTimeout as sleep } from 'node:timers/promises';
import { isDeepStrictEqual } from 'node:util';
import { READ_AFTER_MS } from '@restat/census';
import type { Census } from '@restat/contracts';
import { recount, until } from '@restat/e2e';
import { countRead } from '@restat/matches';
import type { SimPlayer } from '@restat/simulator';
import { DAY_MS, MINUTE_MS } from '@restat/stats';
import { renewalId } from '@restat/work';
import { sql } from 'kysely';
import { atLeast, atMost, figuresOf, type Findings, type Suite } from '../suite.ts';
import { type Deed, deedsOfDay } from './daily-players.ts';
import { inFlight } from './in-flight.ts';
import { onProduct, type Product } from './product.ts';
import { storePlayers } from './store-players.ts';

/** What a personal key is paced to. */
const CALLS_A_DAY = 80_000;
const IDS_A_DAY = 40_000;
const PLAYERS = 1000;

/** Players' games are dated this much later than those being read, so that the census meets them. */
const MET_AFTER_MS = 10_000;

const STORED_BYTES = sql<{ bytes: number }>`
  select pg_total_relation_size('matches') + pg_total_relation_size('participants') as bytes`;

interface Day {
  /** How much of the day is run, and in how long. */
  share: number;
  lastsMs: number;
}

async function status({ site }: Product): Promise<Census> {
  return (await site.get<Census>('/api/census')).body;
}

/** Regulars, whose past seasons the site knows. The first has a game from which the census starts. */
async function addPlayers(product: Product, since: Date): Promise<SimPlayer[]> {
  const nicknames = Array.from({ length: PLAYERS }, (_, index) => `Daily${index}`);
  const seasons = Object.fromEntries(
    Array.from({ length: 60 }, (_, id) => [id, { at: 0, final: true }]),
  );
  const players = await storePlayers(product, nicknames, {
    at: Date.now(),
    perSecond: product.services.config.ER_API_RPS,
    state: { seasons },
  });
  players[0]!.play(1, { startedAt: since });
  await product.click(nicknames[0]!);
  return players;
}

/** Resolves to how many clicks failed. */
async function perform(
  product: Product,
  players: SimPlayer[],
  dayMs: number,
  day: Day,
): Promise<number> {
  const acts: Record<Deed['kind'], (player: SimPlayer, id: number) => unknown> = {
    game: (player) =>
      player.play(1, {
        mode: 'ranked',
        startedAt: new Date(Date.now() - READ_AFTER_MS + MET_AFTER_MS),
      }),
    click: ({ nickname }) => product.click(nickname),
    renewal: (_, id) => product.services.queue.push(renewalId(id), { lane: 'background' }),
  };
  const startedAt = Date.now();
  const doing: Promise<unknown>[] = [];
  let failures = 0;
  for (const { at, kind, player } of deedsOfDay(players.length)) {
    if (at > day.share * DAY_MS) break;
    const waitMs = startedAt + (at / DAY_MS) * dayMs - Date.now();
    if (waitMs > 0) await sleep(waitMs);
    doing.push(Promise.resolve(acts[kind](players[player]!, player + 1)).catch(() => failures++));
  }
  await Promise.all(doing);
  return failures;
}

async function runDay(product: Product, since: Date, day: Day): Promise<Findings> {
  const { sim, store, services } = product;
  const dayMs = day.lastsMs / day.share;
  const dueId = (): number => sim.truth.idAt(Date.now() - READ_AFTER_MS);
  const players = await addPlayers(product, since);
  await censusBehind(product, dueId);

  const spent = async (): Promise<Record<string, number>> => (await services.budget.stats()).spent;
  const [before, spentBefore] = [await status(product), await spent()];
  const behind: number[] = [];
  let over = false;
  const watching = (async (): Promise<void> => {
    for (; !over; await sleep(1000)) {
      const { lastGameId, idsLeft } = await status(product);
      behind.push(dueId() - (lastGameId ?? 0) + idsLeft);
    }
  })();
  const failures = await perform(product, players, dayMs, day).finally(() => (over = true));
  const [endedAt, firstId, lastId] = [Date.now(), sim.truth.idAt(since), dueId()];
  await watching;
  const [after, spentAfter] = [await status(product), await spent()];

  const calls = (lane: string): number => (spentAfter[lane] ?? 0) - (spentBefore[lane] ?? 0);
  const allCalls = Object.keys(spentAfter).reduce((sum, lane) => sum + calls(lane), 0);
  const ids = after.idsRead - before.idsRead;
  const minutes = (count: number): number => (count / IDS_A_DAY) * 1440;

  await until(
    "the day's ids are read",
    async () => (await countRead(store.db, [firstId, lastId])) > lastId - firstId,
    600_000,
  );
  const lateMinutes = ((Date.now() - endedAt) / dayMs) * 1440;

  await inFlight(8, PLAYERS, (index) => product.click(players[index]!.nickname));
  await services.queue.pause();
  await until('nothing runs or is pending', async () => {
    const [queue, pending] = [await services.queue.stats(), await store.pending.stats()];
    return queue.running + pending.entries === 0;
  });
  const { stored, truth } = await recount(product, { players });
  const { games, diskBytes } = await status(product);
  const { rows } = await STORED_BYTES.execute(store.db);
  return {
    figures: [
      ...figuresOf('calls, a day', [
        { census: calls('census') / day.share, players: (allCalls - calls('census')) / day.share },
      ]),
      ...figuresOf('KB a match', [
        { estimated: diskBytes / games / 1000, 'on disk': rows[0]!.bytes / games / 1000 },
      ]),
    ],
    targets: [
      atMost(60, "minutes from the day's end until every id was read", lateMinutes),
      atMost(1.2, 'calls an id', calls('census') / ids),
      atMost(60, "minutes of the day's ids that waited, at worst", minutes(Math.max(...behind))),
      atMost(0, 'clicks that failed', failures),
      atLeast(1, 'counts equal a recount of the world', Number(isDeepStrictEqual(stored, truth))),
    ],
  };
}

/** Until it is within half an hour of the day's ids. */
function censusBehind(product: Product, dueId: () => number): Promise<Census> {
  return until(
    'the census has caught up',
    async () => {
      const census = await status(product);
      return dueId() - (census.lastGameId ?? 0) + census.idsLeft < IDS_A_DAY / 48 ? census : null;
    },
    600_000,
  );
}

/** Games keep their length however fast the ids run, so the census meets them at the full rate. */
function compressed(name: string, day: Day): Suite {
  const speed = (day.share * DAY_MS) / day.lastsMs;
  const perSecond = (CALLS_A_DAY / 86_400) * speed;
  return {
    name,
    description: `${24 * day.share} h of a personal key in ${day.lastsMs / MINUTE_MS} min, with ${IDS_A_DAY} ids a day and ${PLAYERS} daily players`,
    run() {
      const since = new Date(Date.now() - READ_AFTER_MS - 1000);
      const options = {
        env: { CENSUS: undefined, ER_API_RPS: String(perSecond), FLUSH_INTERVAL_SECONDS: '1' },
        simulator: { rps: perSecond, crowd: { idsPerDay: IDS_A_DAY * speed, since } },
      };
      return onProduct(options, (product) => runDay(product, since, day));
    },
  };
}

export const censusDay = compressed('census-day', { share: 1, lastsMs: 15 * MINUTE_MS });
export const censusDaySmall = compressed('census-day-small', { share: 1 / 24, lastsMs: MINUTE_MS });
