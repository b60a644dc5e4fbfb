import { findOverlay, LiveSessions, publicIdOf } from '@restat/live';
import { expect, it } from 'vitest';
import { issueChannel, postHook, sessionsOf } from './channel.ts';
import { playerPath } from './site-client.ts';
import { sharedStack } from './test-stack.ts';
import { until } from './until.ts';
import { watchOverlay } from './watch.ts';

const stack = sharedStack({
  env: { CLIENT_RENEWS_PER_MINUTE: undefined, RENEW_COOLDOWN_SECONDS: undefined },
});

async function overlaysOf(nickname, count) {
  stack.sim.addPlayer(nickname, { games: 1 });
  await stack.site.renew(nickname);
  const make = async () => (await stack.site.post(playerPath(nickname, '/overlays'))).body.token;
  return Promise.all(Array.from({ length: count }, make));
}

it('stops counting a revoked overlay against the limit of three, connected or not', async () => {
  const tokens = await overlaysOf('Revoker', 5);
  async function drive(token) {
    const watch = await watchOverlay(stack.url, token, true);
    await until('it is answered', () => watch.updates.at(-1).session ?? watch.refusals.length);
    return watch;
  }
  const watches = await Promise.all(tokens.slice(0, 3).map(drive));
  expect((await drive(tokens[3])).refusals).toEqual(['session_limited']);

  watches[0].socket.close();
  for (const token of tokens.slice(0, 2)) await stack.site.call('DELETE', `/api/overlays/${token}`);
  for (const token of tokens.slice(3)) expect((await drive(token)).refusals).toEqual([]);
});

it("expires an overlay that nobody has opened for 90 days, but never a channel's", async () => {
  const [unopened, recent, watched, fetched] = await overlaysOf('Forgetful', 4);
  const { token: ofChannel } = await issueChannel(stack.site, 'Forgetful');
  const { db } = stack.store;
  const tokens = [unopened, recent, watched, fetched, ofChannel];
  for (const token of tokens) {
    await db
      .updateTable('overlays')
      .set({ opened_at: new Date(Date.now() - (token === recent ? 89 : 91) * 86_400_000) })
      .where('token_hash', '=', publicIdOf(token))
      .execute();
  }
  await stack.site.get(`/api/overlays/${fetched}`);
  await watchOverlay(stack.url, watched, false);
  await until('the watch has counted', () =>
    db
      .selectFrom('overlays')
      .select('id')
      .where('token_hash', '=', publicIdOf(watched))
      .where('opened_at', '>', new Date(Date.now() - 60_000))
      .executeTakeFirst(),
  );

  await stack.running('scheduler')[0].stop();
  await stack.start('scheduler');
  await until('one has expired', async () => !(await findOverlay(db, publicIdOf(unopened))));
  const replies = await Promise.all(tokens.map((one) => stack.site.get(`/api/overlays/${one}`)));
  expect(replies.map(({ status }) => status)).toEqual([404, 200, 200, 200, 200]);
});

it("resumes a channel's session after an outage only if its broadcast never stopped", async () => {
  const live = new LiveSessions(stack.store, stack.services.config);
  /** Leaves Redis as 0.1.0 would have, had it last heard of a broadcast ten minutes ago. */
  async function cutOff(nickname) {
    stack.sim.addPlayer(nickname, { games: 1 });
    const channel = await issueChannel(stack.site, nickname);
    await postHook(stack.url, 'publish', channel, 1);
    const { sessionId } = (await stack.site.profile(nickname)).live;
    const { owner } = (await live.list()).find(({ session }) => session.id === sessionId);
    const startedAt = Date.now() - 3_600_000;
    const connections = { [`${channel.channel}/192.0.2.7/1`]: Date.now() - 565_000 };
    const session = { id: sessionId, startedAt, connections, stoppedAt: startedAt };
    await live.change(owner, () => ({ session, closed: {}, ended: [] }));
    await stack.running('scheduler')[0].logged({ msg: 'live session ended', sessionId });
    return { channel, sessionId, owner };
  }

  const { channel, sessionId, owner } = await cutOff('Unbroken');
  const overlay = await watchOverlay(stack.url, channel.token, false);
  await overlay.sees({ session: null, interrupted: true });
  await postHook(stack.url, 'update_publish', channel, 1, 'time=3600');
  await overlay.sees({ session: { sessionId }, interrupted: false });
  expect(await sessionsOf(stack.site, 'Unbroken')).toMatchObject([{ sessionId, endedAt: null }]);

  const stoppedAt = Date.now() - 20_000;
  await live.change(owner, (state) => ({
    ...state,
    session: { ...state.session, connections: {}, stoppedAt },
  }));
  await until('its end is recorded again', async () => {
    const { session, ended } = await live.state(owner);
    return !session && ended.length === 0;
  });
  expect(await sessionsOf(stack.site, 'Unbroken')).toMatchObject([
    { sessionId, endedAt: new Date(stoppedAt).toISOString() },
  ]);

  const broken = await cutOff('Broken');
  await postHook(
    stack.url,
    'publish',
    broken.channel,
    2,
    `key=${broken.channel.streamKey}&time=3600`,
  );
  expect(await sessionsOf(stack.site, 'Broken')).toMatchObject([
    { endedAt: null },
    { sessionId: broken.sessionId, endedAt: expect.any(String) },
  ]);
});
