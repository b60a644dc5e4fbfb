import { execFile } from 'node:child_process';
import { readdir, readFile, rm, stat, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { gunzipSync, gzipSync } from 'node:zlib';
import { FEATURES } from '@restat/features';
import { startRebuild, stepRebuild } from '@restat/figures';
import { storeLobbies, trueGames } from '@restat/figures/fixture';
import { HOUR_MS } from '@restat/stats';
import { repositoryPath, temporaryFolder } from '@restat/testing';
import { rollupsOf } from '@restat/work';
import { sql } from 'kysely';
import { expect, it, onTestFinished } from 'vitest';
import { issueChannel, postHook } from './channel.ts';
import { playerPath, SiteClient } from './site-client.ts';
import { flushAndTally } from './store-lobbies.ts';
import { essentials, ownStack } from './test-stack.ts';

async function newFolder() {
  const folder = await temporaryFolder('backup');
  onTestFinished(() => rm(folder, { recursive: true }));
  return folder;
}

const stopRoles = (stack) => Promise.all(stack.processes.map((role) => role.stop()));

async function startRoles(stack) {
  const [api] = await Promise.all(['api', 'worker'].map((role) => stack.start(role)));
  return new SiteClient(api.url);
}

async function succeeds(stack, ...args) {
  const { code, output } = await stack.restat(args);
  expect({ code, output }).toMatchObject({ code: 0 });
  return output;
}

/** Every row of every table that Postgres has, whatever the backup thinks there is. */
async function everything({ store }) {
  const { rows } = await sql`
    select tablename from pg_tables where schemaname = 'public' and tablename !~ '^kysely'
  `.execute(store.db);
  const tables = {};
  for (const { tablename } of rows) {
    const all = sql`select one::text from ${sql.id(tablename)} as one order by 1`;
    tables[tablename] = (await all.execute(store.db)).rows.map(({ one }) => one);
  }
  return tables;
}

it('goes back to a backup only when asked, with its pending games and without the erased', async () => {
  const stack = await ownStack({ roles: ['api', 'worker'] });
  const { sim, site } = stack;
  const folder = await newFolder();
  const file = join(folder, 'site.backup');
  const ann = sim.addPlayer('Ann', { games: 14, rp: 3000 });
  const [bob, cho] = ['Bob', 'Cho'].map((name) => sim.addPlayer(name, { games: 2 }));
  const [gameId] = ann.play(1, { with: [bob, sim.addPlayer('Stranger')] });
  const channel = await issueChannel(site, 'Ann');
  for (const nickname of ['Ann', 'Bob', 'Cho']) await site.renew(nickname);
  await site.post(`/api/games/${gameId}/renew`);
  await stack.idle();
  expect((await stack.store.pending.stats()).entries).toBeGreaterThan(0);
  expect(await succeeds(stack, 'backup', file)).toContain('3 players and 19 matches');
  expect((await stat(file)).mode & 0o777).toBe(0o600);
  expect((await stack.restat(['backup', file])).output).toContain('exists');
  expect(await readdir(folder)).toEqual(['site.backup']);

  ann.play(12, { mode: 'ranked' });
  sim.addPlayer('Later', { games: 1 });
  cho.rename('Cho2');
  cho.play(1);
  for (const nickname of ['Ann', 'Later', 'Cho2']) await site.renew(nickname);
  for (const nickname of ['Bob', 'Cho2', 'Stranger'])
    await site.admin.call('DELETE', `/api/admin/players/${nickname}`);
  await site.admin.call('DELETE', '/api/admin/erasures/Cho2');
  await stack.idle();
  expect(await site.games('Ann')).toHaveLength(27);

  const refusal = async (...args) => {
    const { code, output } = await stack.restat(['restore', ...args]);
    expect(code).not.toBe(0);
    return output;
  };
  expect(await refusal(file, '--overwrite')).toContain('Restat is running (api, worker)');
  await stopRoles(stack);
  const before = [await everything(stack), await stack.store.pending.stats()];
  const bytes = await readFile(file);
  await writeFile(join(folder, 'cut'), bytes.subarray(0, -20));
  const real = String(gunzipSync(bytes)).replace('"source":"demo"', '"source":"real"');
  await writeFile(join(folder, 'real'), gzipSync(real));
  expect(await refusal(file)).toContain('Give --overwrite');
  expect(await refusal(join(folder, 'cut'), '--overwrite')).toContain('not a whole backup');
  expect(await refusal(join(folder, 'real'), '--overwrite')).toContain('Set ER_API_KEY');
  expect(await everything(stack)).toEqual(before[0]);
  expect((await stack.store.pending.stats()).entries).toBe(before[1].entries);

  expect(await succeeds(stack, 'restore', file, '--overwrite')).toMatch(/Left out 2 of.*\n$/);
  expect(JSON.stringify(await everything(stack))).not.toMatch(/\b(Bob|Cho|Stranger)\b/);
  const restored = await startRoles(stack);
  expect(essentials(await restored.games('Ann'))).toEqual(ann.history().slice(12));
  expect((await restored.get(playerPath('Later'))).status).toBe(404);
  expect((await restored.renew('Bob')).body.code).toBe('player_erased');
  expect(await postHook(restored.url, 'publish', channel, 1)).toBe(204);
  await restored.renew('Ann');
  await stack.idle();
  expect(essentials(await restored.games('Ann'))).toEqual(ann.history());

  // New stores know of no erasure, unless a later backup of the site lies beside the file.
  const [unaware, told] = await Promise.all([ownStack({ roles: [] }), ownStack({ roles: [] })]);
  expect(await succeeds(unaware, 'restore', file)).toMatch(/erased after 20\S+ is back/);
  const later = join(folder, 'later.backup');
  await succeeds(stack, 'backup', later);
  await succeeds(told, 'backup', join(folder, 'another-site.backup'));
  const latest = await readFile(later).then((bytes) => String(gunzipSync(bytes)));
  const broken = latest.replace('"createdAt":"2', '"createdAt":"3').replaceAll('\t', ' ');
  await writeFile(join(folder, 'broken.backup'), gzipSync(broken));
  expect(await succeeds(told, 'restore', file)).toContain(`backup ${later}.\nLeft out 2 of`);
  expect(JSON.stringify(await everything(told))).not.toMatch(/\b(Bob|Cho|Stranger)\b/);
});

it("moves every row to new stores through a pipe, or all but strangers' matches", async () => {
  const stack = await ownStack({
    simulator: { crowd: {} },
    roles: ['api', 'worker'],
  });
  const ann = stack.sim.addPlayer('Ann');
  const [gameId] = ann.play(1, { startedAt: new Date(Date.now() - 5 * HOUR_MS) });
  await stack.site.renew('Ann');
  await stack.site.post(playerPath('Ann', '/overlays'), {});
  await stack.site.admin.post('/api/admin/groups', { name: 'Crew', nicknames: ['Ann'] });
  await stack.services.queue.push('leaderboard', { lane: 'import' });
  await stack.idle();
  await stopRoles(stack);
  await flushAndTally(stack);
  const { services, sim } = stack;
  await storeLobbies(
    { ...services, sim },
    [...trueGames(sim, 6 * HOUR_MS, 8), { gameId }],
    'named',
  );
  const whole = await everything(stack);

  const other = await ownStack({ roles: [] });
  async function move(options) {
    const restat = `"${process.execPath}" "${repositoryPath('dist/restat.mjs')}"`;
    const there = `REDIS_URL=${other.env.REDIS_URL} DATABASE_URL=${other.env.DATABASE_URL}`;
    const script = `${restat} backup - ${options} | ${there} ${restat} restore - --overwrite`;
    await promisify(execFile)('/bin/sh', ['-c', script], {
      env: stack.env,
      cwd: await newFolder(),
    });
    return everything(other);
  }
  expect(await move('')).toEqual(whole);

  const small = await move('--without-strangers');
  expect(whole.matches.length).toBeGreaterThan(5);
  expect(small.matches).toHaveLength(1);
  const hers = ({ participants }) => participants.filter((row) => row.startsWith(`(${gameId},`));
  expect(hers(small)).toEqual(hers(whole));

  // A rebuild that was cut short goes on, and leaves the strangers' figures.
  await startRebuild(other.store.db);
  await stepRebuild(other.store.db, rollupsOf(FEATURES));
  expect(await succeeds(other, 'rebuild')).toContain('Going on');
  expect((await everything(other)).character_days).toEqual(whole.character_days);
});
