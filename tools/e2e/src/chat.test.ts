import { writeDocument } from '@restat/db';
import { findPlayer } from '@restat/players';
import { DAY_MS, HOUR_MS } from '@restat/stats';
import { jobId, renewalId } from '@restat/work';
import { expect, it } from 'vitest';
import { issueChannel, postHook } from './channel.ts';
import { playerPath } from './site-client.ts';
import { sharedStack } from './test-stack.ts';
import { watchOverlay } from './watch.ts';

const stack = sharedStack({
  roles: ['api', 'worker'],
  env: { CLIENT_RENEWS_PER_MINUTE: undefined, PERIODIC_RENEWAL: undefined },
});

/** A zone in which it is about noon, so that no test runs into midnight. */
const hoursPastNoon = new Date().getUTCHours() - 12;
const timeZone = `Etc/GMT${hoursPastNoon < 0 ? '' : '+'}${hoursPastNoon}`;

async function line(nickname, query) {
  const path = playerPath(nickname, `/line?${new URLSearchParams({ timeZone, ...query })}`);
  return (await stack.site.get(path)).body;
}

async function win(player) {
  player.play(1, { mode: 'ranked', placement: 1, startedAt: new Date(Date.now() - 899_000) });
  await stack.site.renew(player.nickname);
  await stack.idle();
  const [game] = await stack.site.games(player.nickname);
  await expect
    .poll(Date.now, { timeout: 5000 })
    .toBeGreaterThan(Date.parse(game.startedAt) + game.durationSeconds * 1000);
  return game;
}

it("gives today's record, holds a game back with its RP and rank, and calls the game for none of it", async () => {
  const game = await win(stack.sim.addPlayer('다람쥐', { games: 1, rp: 5100 }));
  const { standing } = await stack.site.profile('다람쥐');
  const calls = stack.sim.calls.length;

  const [rp, rank] = [game.rpAfter, standing.ladderRank].map((one) => one.toLocaleString('en'));
  expect(await line(' @다람 쥐 \u{e0000}')).toContain(
    ` · ${rp} RP · Rank #${rank} · Today: 2 games, `,
  );
  expect(await line('다람쥐', { delaySeconds: 600, language: 'ko' })).toMatch(
    /^\[다람쥐\] 다이아몬드 4 · 5,100 RP · 오늘: 1게임, /,
  );
  expect((await stack.site.get(playerPath('다람쥐', '/line'))).body).toContain('Today (UTC): ');
  await line('Stranger');
  await stack.idle();
  expect(stack.sim.calls.length).toBe(calls);
});

it("counts a channel's session for everyone, and an overlay's only when that is named", async () => {
  const player = stack.sim.addPlayer('Caster', { games: 1, rp: 5100 });
  await stack.site.renew('Caster');
  const { token } = (await stack.site.post('/api/players/Caster/overlays')).body;
  const watch = await watchOverlay(stack.url, token, true);
  await watch.sees({ session: { games: [] } });
  const overlay = watch.updates.at(-1).publicId;
  const { rpChange } = await win(player);
  expect(await line('Caster')).toContain('Today: 2 games');
  expect(await line('OldName', { overlay })).toMatch(
    new RegExp(`^\\[Caster\\].* This session: 1 game, 1 win, \\+${rpChange} RP$`),
  );

  const change = (method, rest, json) => stack.site.call(method, `/api/overlays/${rest}`, json);
  await change('PATCH', token, { delaySeconds: 600 });
  expect(await line('Caster', { overlay })).toContain('5,100 RP · This session: no games yet');
  expect(await line('Caster', { overlay, delaySeconds: 0 })).toContain('This session: 1 game');
  await change('POST', `${token}/reset`);
  expect(await line('Caster', { overlay, delaySeconds: 0 })).toContain('session: no games yet');

  expect((await change('DELETE', overlay)).status).toBe(404);
  await change('DELETE', token);
  expect(await line('Caster', { overlay })).toContain('overlay no longer exists');

  await postHook(stack.url, 'publish', await issueChannel(stack.site, 'Caster'), 1);
  expect(await line('Caster')).toContain('This session: ');
});

it('counts as a look at the player, which brings their renewal forward', async () => {
  stack.sim.addPlayer('Asked', { games: 1 });
  await stack.services.queue.push(jobId('lookup', 'Asked'), { lane: 'import' });
  await stack.idle();
  const { id } = await findPlayer(stack.store, 'Asked');
  await stack.services.schedule.schedule(renewalId(id), DAY_MS);
  await line('Asked');
  expect(await stack.services.schedule.dueInMs(renewalId(id))).toBeLessThanOrEqual(HOUR_MS / 2);
});

it.each([
  ['Stranger/line', 'player_not_stored', 'Nobody of that name'],
  ['Stranger/line?language=ko', 'player_not_stored', '조회된 적 없는'],
  ['/line', 'nickname_empty', 'Give a nickname'],
  [`${'x'.repeat(500)}/line`, 'nickname_too_long', 'up to 32 characters'],
  ['%E0%A4/line', 'invalid_request', 'URL is not valid'],
  ['Caster/line?delay=60', 'invalid_request', 'delaySeconds=0…1800'],
  ['Caster/line?delaySeconds=1801&language=ko', 'invalid_request', '올바르지 않습니다'],
  ['Caster/line?timeZone=Seoul', 'invalid_request', 'timeZone=Asia/Seoul'],
  ['Caster/line?language=xx', 'invalid_request', 'language=en|ko'],
])('answers fault %# with a line that a bot will show', async (path, code, text) => {
  const { status, headers, body } = await stack.site.get(`/api/players/${path}`);
  expect([status, headers.get('content-type'), headers.get('problem-code'), body]).toEqual([
    200,
    'text/plain; charset=utf-8',
    code,
    expect.stringContaining(text),
  ]);
});

it("shows last season's tier as today's in neither the line nor the overlay", async () => {
  stack.sim.addPlayer('Veteran', { games: 1, rp: 9100 });
  await stack.site.renew('Veteran');
  const { token } = (await stack.site.post('/api/players/Veteran/overlays')).body;
  const watch = await watchOverlay(stack.url, token, false);
  await watch.sees({ standing: { rp: 9100 } });

  const season = { id: stack.sim.seasonId + 2, startsAt: new Date().toISOString() };
  await writeDocument(stack.store.db, 'seasons', [season]);
  await stack.store.events.publish({ documents: true });
  await watch.sees({ standing: null });
  expect(await line('Veteran')).toMatch(/^\[Veteran\] Unranked · Today/);
});
