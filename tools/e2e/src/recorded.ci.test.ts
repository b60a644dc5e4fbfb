import { readFileSync } from 'node:fs';
import { repositoryPath } from '@restat/testing';
import { expect, it } from 'vitest';
import { playerPath } from './site-client.ts';
import { essentials, ownStack } from './test-stack.ts';

const folder = repositoryPath('../shared/eternal-return/recorded');
const read = (file) => JSON.parse(readFileSync(`${folder}/${file}`, 'utf8'));
const expected = read('expected.json');

it.each(['UTC', 'America/Los_Angeles'])(
  'turns the recorded pages into the expected games, in %s',
  async (TZ) => {
    const stack = await ownStack({ roles: ['api', 'worker'], env: { TZ } });
    const { site, store } = stack;
    const replay = stack.sim.replay(folder);
    for (const { page, newGames } of expected.renewals) {
      replay.release(page);
      expect((await site.renew(expected.nickname)).body).toMatchObject({
        status: 'renewed',
        newGames,
      });
      await stack.idle();
    }

    async function expectWholeProfile() {
      expect(essentials(await site.games(expected.nickname))).toEqual(expected.games);
      expect((await site.profile(expected.nickname)).history).toMatchObject({
        games: 38,
        complete: true,
        skipped: 0,
      });
      const { modes } = (await site.get(playerPath(expected.nickname, '/summary'))).body;
      expect(modes).toHaveLength(3);
      for (const { mode, games, wins, kills, averagePlacement } of modes) {
        const { placementSum, ...totals } = expected.totals[mode];
        expect({ games, wins, kills }).toEqual(totals);
        expect(averagePlacement).toBe(mode === 'cobalt' ? null : placementSum / games);
      }
    }
    await expectWholeProfile();
    expect(await store.db.selectFrom('player_games').selectAll().execute()).toEqual([]);

    await stack.start('scheduler');
    await stack.flushed();
    await store.redis.flushall();
    await expectWholeProfile();

    const rows = await store.db.selectFrom('player_games').select(['game_id', 'raw']).execute();
    const archive = JSON.stringify(rows);
    for (const wire of expected.renewals.flatMap(({ page }) => read(page).userGames)) {
      const { raw } = rows.find((row) => row.game_id === wire.gameId);
      const personal = Object.keys(wire).filter((key) => !(key in raw));
      expect(personal.join()).toMatch(/^nickname(,(killerUserNum|killDetail)[23]?)+$/);
      expect(wire).toMatchObject(raw);
      for (const key of personal)
        if (wire[key]) expect(archive).not.toContain(JSON.stringify(wire[key]));
    }

    for (const gameId of [54674816, 54868905]) {
      expect((await site.post(`/api/games/${gameId}/renew`)).body).toEqual({
        status: 'renewed',
        final: true,
      });
      const { teams } = (await site.get(`/api/games/${gameId}`)).body;
      expect(teams.map(({ placement }) => placement)).toEqual([1, 2, 3, 4, 5, 6, 7]);
      const names = teams.flatMap(({ players }) => players.map(({ nickname }) => nickname));
      expect(names.sort()).toEqual(
        read(`games/${gameId}.json`)
          .userGames.map(({ nickname }) => nickname)
          .sort(),
      );
    }
  },
);
