import { Ajv2020 } from 'ajv/dist/2020.js';
import { expect, it } from 'vitest';
import { ownStack } from './test-stack.ts';
import { watchOverlay } from './watch.ts';

it('holds the real reply of every route to the served document', async () => {
  const stack = await ownStack({ env: { PERIODIC_RENEWAL: 'on' } });
  const document = (await stack.site.get('/api/openapi.json')).body;
  const ajv = new Ajv2020({ strict: false, validateFormats: false });
  const uncalled = new Map(
    Object.entries(document.paths).flatMap(([path, methods]) =>
      Object.entries(methods).map(([method, operation]) => [
        operation.operationId,
        { path, method, ...operation },
      ]),
    ),
  );
  const operations = new Map(uncalled);
  const values = { nickname: 'Ann', id: 1 };

  async function call(operationId, status, { query = '', json } = {}) {
    const { path, method, responses } = operations.get(operationId);
    const answer = await stack.site.admin.call(
      method.toUpperCase(),
      path.replace(/\{(\w+)\}/g, (_, name) => values[name]) + query,
      json,
    );
    expect([operationId, answer.status]).toEqual([operationId, status]);
    for (const [type, { schema }] of Object.entries(
      responses[status < 400 ? status : 'default'].content ?? {},
    )) {
      expect(answer.headers.get('content-type')).toContain(type);
      ajv.validate({ ...schema, components: document.components }, answer.body);
      expect([operationId, ajv.errors]).toEqual([operationId, null]);
    }
    uncalled.delete(operationId);
    return answer.body;
  }

  const ann = stack.sim.addPlayer('Ann', { games: 12, rp: 5000 });
  ann.play(1, { row: { playerKill: 'bad' } });
  [values.gameId] = ann.play(1, { mode: 'cobalt' });
  await call('profile', 404);
  await call('pause', 204);
  await call('renewPlayer', 202, { query: '?wait=0' });
  await call('renewal', 200);
  await call('resume', 204);
  await call('renewPlayer', 200);
  await call('renewGame', 200);
  await call('renewLeaderboard', 200, { query: '?season=41' });
  await stack.services.queue.push('leaderboard', { lane: 'import' });
  await stack.flushed();
  ({ channel: values.channel } = await call('createChannel', 201, { json: { nickname: 'Ann' } }));
  ({ token: values.token } = await call('createOverlay', 201, { json: {} }));
  await (await watchOverlay(stack.url, values.token, true)).sees({ session: { endedAt: null } });
  const [{ characterCode, weaponCode }] = (await call('characters', 200)).characters;
  Object.assign(values, { characterCode, weaponCode });
  const group = { name: 'Owls', nicknames: ['Ann'] };
  ({ slug: values.slug } = await call('createGroup', 201, { json: group }));
  await call('changeGroup', 200, { json: { timeZone: 'Asia/Seoul' } });
  await call('testGroupPost', 400);
  await call('search', 200, { query: '?q=a' });
  for (const [operationId, { method }] of uncalled)
    if (method === 'get') await call(operationId, 200);
  await call('updateOverlay', 204, { json: { delaySeconds: 5 } });
  await call('retryDeadLetter', 404, { json: { id: 'none' } });
  await call('dismissDeadLetter', 404, { json: { id: 'none' } });
  await call('retryAllSetAside', 200);
  await call('retrySetAside', 400);
  for (const operationId of [
    'resetOverlay',
    'revokeOverlay',
    'revokeChannel',
    'deleteGroup',
    'retryAllDeadLetters',
    'dismissAllDeadLetters',
    'clearCache',
    'erase',
    'liftBar',
  ])
    await call(operationId, 204);
  expect([...uncalled.keys()]).toEqual([]);
});
