import { setTimeout as sleep } from 'node:timers/promises';
import { sql } from 'kysely';
import { describe, expect, it, onTestFinished } from 'vitest';
import { playerPath, SiteClient } from './site-client.ts';
import { essentials, ownStack, sharedStack } from './test-stack.ts';
import { until } from './until.ts';
import { watchPlayer } from './watch.ts';

describe('a renewal', () => {
  const stack = sharedStack({
    roles: ['api', 'api', 'worker', 'scheduler'],
    env: { OPS_PORT: '0' },
  });
  const replica = (index) => new SiteClient(stack.running('api')[index].url);

  it('shows new games at once, on every replica', async () => {
    const ann = stack.sim.addPlayer('Ann', { games: 4 });
    expect((await stack.site.get(playerPath('Ann'))).body.code).toBe('player_not_stored');
    expect((await stack.site.renew('Ann')).body).toMatchObject({ status: 'renewed', newGames: 4 });
    expect(essentials(await replica(1).games('Ann'))).toEqual(ann.history());

    ann.play(3);
    expect((await stack.site.renew('Ann')).body).toMatchObject({ status: 'renewed', newGames: 3 });
    expect(essentials(await replica(1).games('Ann'))).toEqual(ann.history());
    expect((await replica(1).profile('Ann')).history).toMatchObject({ games: 7, complete: true });
    expect((await replica(1).get(playerPath('Ann', '/renewal'))).body).toMatchObject({
      status: 'renewed',
      newGames: 3,
    });
  });

  it('goes through LPUSH, BRPOP, HSET, SADD, PUBLISH and SPOP', async () => {
    stack.sim.addPlayer('Monitored', { games: 2 });
    const monitor = await stack.store.redis.monitor();
    onTestFinished(() => monitor.disconnect());
    const seen = new Set();
    monitor.on('monitor', (_time, [command]) => seen.add(command.toUpperCase()));
    await stack.site.renew('Monitored');
    await expect
      .poll(() => [...seen], { timeout: 10_000 })
      .toEqual(expect.arrayContaining(['LPUSH', 'BRPOP', 'HSET', 'SADD', 'PUBLISH', 'SPOP']));
  });

  it('of a known player is one call', async () => {
    const bob = stack.sim.addPlayer('Bob', { games: 25 });
    await stack.site.renew('Bob');
    await stack.idle();
    stack.sim.calls.length = 0;
    for (const count of [0, 3, 6, 0]) {
      if (count) bob.play(count);
      expect((await stack.site.renew('Bob')).body.newGames).toBe(count);
    }
    await stack.idle();
    expect(stack.sim.calls.map(({ kind }) => kind)).toEqual(['games', 'games', 'games', 'games']);
  });

  it.each([
    ['new', false],
    ['known', true],
  ])('answers 200 simultaneous clicks on a %s player, across replicas', async (name, known) => {
    const player = stack.sim.addPlayer(`Crowd${name}`, { games: 1 });
    if (known) await stack.site.renew(player.nickname);
    player.play(2);
    stack.sim.calls.length = 0;
    const gate = stack.sim.hold({ kind: 'games' });
    const clicks = Array.from({ length: 200 }, (_, index) =>
      replica(index % 2).renew(player.nickname),
    );
    await until('all are waiting', async () => (await waiting()) === 200);
    gate.release();
    const answers = await Promise.all(clicks);
    expect(new Set(answers.map(({ status, body }) => `${status} ${body.newGames}`))).toEqual(
      new Set([known ? '200 2' : '200 3']),
    );
    expect(stack.sim.calls.map(({ kind }) => kind)).toEqual(
      known ? ['games'] : ['lookup', 'games'],
    );
  });

  async function waiting() {
    const pages = await Promise.all(
      stack.running('api').map(async (api) => (await fetch(`${api.opsUrl}/metrics`)).text()),
    );
    return pages.reduce(
      (sum, page) => sum + Number(/^restat_waiting_requests\S* (\d+)/m.exec(page)[1]),
      0,
    );
  }

  it('leaves no waiter or listener behind after 10,000', { timeout: 120_000 }, async () => {
    const names = Array.from(
      { length: 25 },
      (_, index) => stack.sim.addPlayer(`Many${index}`, { games: 1 }).nickname,
    );
    const subscriptions = async () =>
      (await stack.store.redis.client('LIST')).match(/ sub=[1-9]\d*/g).sort();
    const before = await subscriptions();
    const statuses = new Set();
    await Promise.all(
      Array.from({ length: 200 }, async (_, user) => {
        for (let click = 0; click < 50; click++)
          statuses.add((await replica(user % 2).renew(names[user % 25])).status);
      }),
    );
    expect([...statuses]).toEqual([200]);
    expect(await waiting()).toBe(0);
    expect(await subscriptions()).toEqual(before);
    for (const api of stack.running('api')) expect(api.output()).not.toContain('MaxListeners');
  });

  it('is pushed to everyone who has the profile open, and to one who comes back', async () => {
    stack.sim.addPlayer('Watched', { games: 2 });
    const watcher = await watchPlayer(replica(1).url, ' Watched ');
    expect(watcher.updates).toEqual([{ nickname: 'Watched', renewal: null, version: null }]);
    const gate = stack.sim.hold({ kind: 'games' });
    expect((await replica(0).renew('Watched', '?wait=0')).status).toBe(202);
    await watcher.sees({ renewal: { status: 'running' } });
    gate.release();
    await watcher.sees({
      renewal: { status: 'renewed', newGames: 2 },
      version: expect.any(String),
    });
    const returning = await watchPlayer(replica(0).url, 'Watched');
    expect(returning.updates[0].renewal).toMatchObject({ status: 'renewed', newGames: 2 });
  });

  it('has one id in the reply and in the logs of API and worker', async () => {
    stack.sim.addPlayer('Traced', { games: 1 });
    const traceId = (await stack.site.renew('Traced')).headers.get('x-request-id');
    expect(await stack.running('api')[0].logged({ traceId })).toMatchObject({
      job: 'lookup:Traced',
    });
    expect(await stack.running('worker')[0].logged({ traceId })).toMatchObject({
      result: 'renewed',
    });
  });

  it.each([
    ['Spaced', '  Spaced\u3000'],
    ['한글이름', '한글이름'.normalize('NFD')],
    ['がんばる', 'がんばる'.normalize('NFD')],
    ['0042', '0042'],
    ['Pasted', '\u200bPasted\n'],
    ['\uf9dc\u2f08', '\uf9dc\u2f08'],
  ])('finds %s as people type it', async (nickname, typed) => {
    const player = stack.sim.addPlayer(nickname, { games: 1 });
    expect((await stack.site.renew(typed)).body).toMatchObject({ nickname, newGames: 1 });
    expect(essentials(await stack.site.games(typed))).toEqual(player.history());
  });

  it.each([
    ['', 'nickname_empty'],
    ['%20%20', 'nickname_empty'],
    ['x'.repeat(300), 'nickname_too_long'],
    ['a%00b', 'nickname_control_character'],
    ['%ED%A0%80', 'invalid_request'],
  ])('refuses bad nickname %#, with no call', async (encoded, code) => {
    await stack.idle();
    stack.sim.calls.length = 0;
    const { status, body, headers } = await stack.site.post(`/api/players/${encoded}/renew`);
    expect([status, body.code]).toEqual([400, code]);
    expect(headers.get('content-type')).toContain('application/problem+json');
    expect(stack.sim.calls).toEqual([]);
  });
});

it('answers 202 with no worker, and completes when one starts', async () => {
  const stack = await ownStack({
    roles: ['api'],
    env: { RENEW_TIMEOUT_SECONDS: '0.3', MAX_QUEUED_CLICKS: '2' },
  });
  for (const name of ['First', 'Second']) stack.sim.addPlayer(name, { games: 2 });
  expect(await stack.site.renew('First')).toMatchObject({
    status: 202,
    body: { status: 'queued', position: 1 },
  });
  expect(await stack.site.renew('Second', '?wait=0')).toMatchObject({
    status: 202,
    body: { status: 'queued', position: 2 },
  });

  const refused = await stack.site.renew('Third');
  expect([refused.status, refused.body.code, refused.headers.get('retry-after')]).toEqual([
    503,
    'queue_full',
    '5',
  ]);

  const watcher = await watchPlayer(stack.url, 'Second');
  await watcher.sees({ renewal: { status: 'queued', position: 2 } });
  await stack.start('worker');
  await watcher.sees({ renewal: { status: 'renewed', newGames: 2 } });
});

it('keeps to the cooldown and the limit of each client', async () => {
  const { site, sim } = await ownStack({
    roles: ['api', 'worker'],
    env: { RENEW_COOLDOWN_SECONDS: '60', CLIENT_RENEWS_PER_MINUTE: '2', TRUST_PROXY: '1' },
  });
  for (const name of ['One', 'Two', 'Three']) sim.addPlayer(name, { games: 1 });
  const [home, sameHome, other] = ['2001:db8::1', '2001:db8::2', '192.0.2.1'].map((address) =>
    site.from(address),
  );
  const { renewedAt, nextRenewAt } = (await home.renew('One')).body;
  expect(Date.parse(nextRenewAt) - Date.parse(renewedAt)).toBe(60_000);
  expect((await home.renew('one')).body).toEqual({ status: 'fresh', nickname: 'One', nextRenewAt });

  expect((await home.renew('Two')).status).toBe(200);
  const limited = await sameHome.renew('Three');
  expect([limited.status, limited.body.code]).toEqual([429, 'rate_limited']);
  expect(Number(limited.headers.get('retry-after'))).toBeGreaterThan(0);
  expect((await other.renew('Three')).status).toBe(200);
});

it(
  'writes to Postgres once an interval, whatever the number of renewals',
  { timeout: 60_000 },
  async () => {
    const stack = await ownStack({ env: { FLUSH_INTERVAL_SECONDS: undefined } });
    const players = Array.from({ length: 20 }, (_, index) =>
      stack.sim.addPlayer(`Regular${index}`, { games: 1 }),
    );
    await Promise.all(players.map(({ nickname }) => stack.site.renew(nickname)));
    // Each write transaction marks the rows of this table that it touched.
    await sql`
    create table writes (xact xid8 primary key);
    create function note_write() returns trigger language plpgsql as
      $$ begin insert into writes values (pg_current_xact_id()) on conflict do nothing; return null; end $$;
    do $$ declare name text; begin
      for name in select tablename from pg_tables where schemaname = 'public' and tablename <> 'writes' loop
        execute format('create trigger note after insert or update or delete on %I execute function note_write()', name);
      end loop;
    end $$`.execute(stack.store.db);

    const startedAt = Date.now();
    for (let second = 0; second < 15; second++) {
      for (const player of players) player.play(1);
      await Promise.all([
        sleep(1000),
        ...players.map(({ nickname }) => stack.site.renew(nickname)),
      ]);
    }
    const minutes = (Date.now() - startedAt) / 60_000;
    const { rows } = await sql`select count(*) from writes`.execute(stack.store.db);
    expect(rows[0].count).toBeGreaterThan(0);
    expect(rows[0].count / minutes).toBeLessThanOrEqual(12);

    expect(await stack.running('scheduler')[0].stop()).toBe(0);
    expect(
      await stack.store.db.selectFrom('player_games').select('game_id').execute(),
    ).toHaveLength(20 * 16);
  },
);
