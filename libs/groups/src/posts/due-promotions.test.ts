import { tierLabel } from '@restat/languages';
import { translator } from '@restat/languages/translator';
import { Standings } from '@restat/players';
import { loadConfig } from '@restat/runtime';
import { HOUR_MS, linesOf } from '@restat/stats';
import { expect, test } from 'vitest';
import { duePromotions } from './due-promotions.ts';
import { played } from './played.fixture.ts';

const table = loadConfig({}).TIER_LINES;
const ladder = { table, standings: new Standings(table, new Map()) };
const { gold, topRp } = linesOf(table, 43);
const [GOLD, DIVISION] = gold;

/** Returns a function that plays a game to an RP and a rank, and gives what is then posted. */
function memberAt(rp, rank = 5000) {
  const [rows, records] = [[], []];
  let now = Date.UTC(2027, 0, 1);
  function look() {
    const gameId = rows.length;
    const state = {
      lastRanked: { gameId, seasonId: 43, rp },
      rank: { afterGameId: gameId, seasonId: 43, ladder: { rank, rp } },
    };
    const players = [{ id: 1, nickname: 'Ann', state }];
    const due = duePromotions({ players, rows }, records, ladder, { now, lateMs: HOUR_MS });
    records.push(...[...due.promoted, ...due.unannounced].map(({ key }) => ({ key })));
    return due.promoted.map(({ tier }) => tierLabel(tier, translator('en')));
  }
  expect(look()).toEqual([]);
  return (rpAfter, rankAfter = rank) => {
    now += HOUR_MS;
    rows.push(played(1, now, { gameId: rows.length + 1, rpAfter, rpChange: rpAfter - rp }));
    [rp, rank] = [rpAfter, rankAfter];
    return look();
  };
}

test('each tier and division is posted the first time that it is reached', () => {
  const play = memberAt(GOLD - 30);
  expect(play(GOLD - 1)).toEqual([]);
  expect(play(GOLD)).toEqual(['Gold 4']);
  expect(play(GOLD - 20)).toEqual([]);
  expect(play(GOLD + 20)).toEqual([]);
  expect(play(GOLD + 2 * DIVISION)).toEqual(['Gold 2']);
});

test('the top two tiers are posted when the ladder gives them, not to one who had them', () => {
  const play = memberAt(topRp + 10);
  expect(play(topRp + 50, 900)).toEqual(['Titan']);
  expect(play(topRp + 90, 1)).toEqual(['Immortal']);
  expect(memberAt(topRp + 10, 1)(topRp + 50)).toEqual([]);
});

test('a row with an absurd RP is no promotion, and is in the way of none', () => {
  const play = memberAt(GOLD - 30);
  expect(play(999_999)).toEqual([]);
  expect(play(GOLD - 10)).toEqual([]);
  expect(play(GOLD)).toEqual(['Gold 4']);
});
