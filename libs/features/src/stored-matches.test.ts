import { erase, finishScrubbing } from '@restat/erasure';
import { loadCharacterSums, tallyQueued } from '@restat/figures';
import { readRollups, rebuild, storeLobbies, trueGames } from '@restat/figures/fixture';
import { flushBatch } from '@restat/renewals';
import { HOUR_MS, lastDays, sumOf } from '@restat/stats';
import { jobId } from '@restat/work';
import { sharedServices } from '@restat/work/fixture';
import { sql } from 'kysely';
import { beforeAll, expect, it } from 'vitest';
import { FEATURES } from './features.ts';

const services = sharedServices(FEATURES, { simulator: { crowd: { rankedShare: 0.9 } } });
const rowsOf = async (query) => (await query.execute(services.store.db)).rows;

beforeAll(() => void services.startWorker());

async function runAndFlush(id) {
  await services.request(id);
  await services.idle();
  while ((await flushBatch(services)).entries > 0);
}

async function tally() {
  while (await tallyQueued(services.store.db));
}

async function eraseAndScrub({ nickname }) {
  await erase(services, nickname);
  await finishScrubbing(services);
}

it('stores a row once, whole, whether it came in a list, in its lobby or in both', async () => {
  const [first, second] = ['First', 'Second'].map((name) => services.sim.addPlayer(name));
  const [gameId] = first.play(1, { with: [second], mode: 'ranked' });
  await runAndFlush(jobId('lookup', 'First'));
  await runAndFlush(jobId('game', gameId));
  await runAndFlush(jobId('lookup', 'Second'));

  const wires = JSON.parse(services.sim.lobbyBody(gameId).toString()).userGames;
  const sums = await loadCharacterSums(services.store.db, { mode: 'ranked', ...lastDays(30) });
  expect(sumOf(sums, ({ games }) => games)).toBe(wires.length);
  const kept = await rowsOf(sql`
    select nickname, archived_row(keys, archive, seat) as raw
    from participants join matches using (game_id) join key_lists on id = key_list where game_id = ${gameId}`);
  expect(kept).toHaveLength(wires.length);
  for (const wire of wires) {
    const { raw } = kept.find(({ nickname }) => nickname === wire.nickname);
    expect(wire).toMatchObject(raw);
    const dropped = Object.keys(wire).filter((key) => !(key in raw));
    expect(
      dropped.filter((key) => !/^(nickname|userCode|killerUserNum|killDetail)/.test(key)),
    ).toEqual([]);
  }
  expect(await rowsOf(sql`select from player_games where game_id = ${gameId}`)).toHaveLength(2);
});

it('has rollups that equal their rebuild after repeats, lists before lobbies and erasures, tallied or not', async () => {
  const games = trueGames(services.sim, 2 * HOUR_MS, 12);
  const [one, another] = games.filter(({ mode }) => mode === 'ranked');
  await storeLobbies(services, games);
  const player = services.sim.addPlayer('Ann', { games: 6, rp: 3000 });
  await runAndFlush(jobId('lookup', 'Ann'));
  await tally();
  await storeLobbies(services, [...player.history(), ...games.slice(0, 5)]);
  await eraseAndScrub(one.participants[0]);
  await tally();
  // The first of these makes the match wait to be tallied again.
  for (const person of another.participants.slice(0, 2)) await eraseAndScrub(person);
  await tally();

  const kept = await readRollups(services);
  await rowsOf(sql`truncate character_days, character_tallies, player_picks`);
  await rebuild(services);
  expect(await readRollups(services)).toEqual(kept);
});

it('leaves out of the rollups someone who is erased while their lobby waits for the flush', async () => {
  const [host, guest] = ['Host', 'Guest'].map((name) => services.sim.addPlayer(name));
  const row = { characterNum: 900 };
  const [gameId] = guest.play(1, { with: [host], mode: 'ranked', row });
  await runAndFlush(jobId('lookup', 'Host'));
  await services.request(jobId('game', gameId));
  await eraseAndScrub(guest);
  while ((await flushBatch(services)).entries > 0);
  expect(await rowsOf(sql`select erased from participants where character_code = 900`)).toEqual([
    { erased: true },
  ]);
  expect(await rowsOf(sql`select from character_days where character_code = 900`)).toEqual([]);
});
