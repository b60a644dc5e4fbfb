import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { expect, onTestFinished, test } from 'vitest';
import { startWithClient } from '../test-client.ts';

const row = (id) =>
  `{"nickname": "옛날", "gameId": ${id}, "spRegen": 0.0, "killDetails": "{\\"1\\":1}}", "equipment": {}}`;
const rows = (newest, count) => Array.from({ length: count }, (_, age) => row(newest - age));
const body = (list, tail = '') =>
  `{"code": 200, "message": "Success", "userGames": [${list.join(', ')}]${tail}}`;

function folderOf(files) {
  const folder = mkdtempSync(join(tmpdir(), 'restat-replay-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), name.endsWith('.gz') ? gzipSync(text) : `${text}\n`);
  }
  return folder;
}

test('serves the union of the released pages byte for byte, with its own paging', async () => {
  const { sim, request, tokenOf, page, get } = await startWithClient();
  const replay = sim.replay(
    folderOf({
      'user-games/a.json': body(rows(110, 10), ', "next": 101'),
      'user-games/b.json': body(rows(113, 10), ', "next": 104'),
      'games/110.json': body([row(110)]),
      'lookups/a.json': '{"user": {"nickname": "옛날", "userId": "first"}}',
      'lookups/b.json': '{"user": {"nickname": "옛날", "userId": "second"}}',
      'static/Season.json': '{"code": 200, "data": []}',
      'tables/Area.json.gz': '[{"name": "항구"}]',
      'tables/Korean.txt.gz': 'Character/Name/1┃재키',
    }),
  );
  const text = async (path) => (await request(path)).text();
  expect(replay.pages).toEqual(['user-games/a.json', 'user-games/b.json']);
  expect([await tokenOf('옛날'), await tokenOf('옛날')]).toEqual(['first', 'second']);
  expect((await page('first')).code).toBe(404);
  replay.release('user-games/a.json');
  expect(await text('/v1/user/games/uid/first')).toBe(body(rows(110, 10)));
  replay.release('user-games/b.json');
  expect(await text('/v1/user/games/uid/first')).toBe(body(rows(113, 10), ', "next": 104'));
  expect(await text('/v1/user/games/uid/second?next=104')).toBe(body(rows(103, 3)));
  expect(await text('/v1/games/110')).toBe(body([row(110)]));
  expect(await get('/v2/data/Season')).toEqual({ code: 200, data: [] });
  expect((await get('/v2/data/Area')).data).toEqual([{ name: '항구' }]);
  const file = await fetch((await get('/v1/l10n/Korean')).data.l10Path);
  expect(await file.text()).toBe('Character/Name/1┃재키');
});

test('refuses a folder without pages', async () => {
  const { sim } = await startWithClient();
  expect(() => sim.replay(folderOf({}))).toThrow('has no user-games');
});
