import fc from 'fast-check';
import { expect, it } from 'vitest';
import { readGame } from './wire-row.ts';

const row = {
  gameId: 7,
  startDtm: '2027-01-02T03:04:47.047+0900',
  matchingMode: 3,
  characterNum: 1,
  gameRank: 4,
  playerKill: 1,
  playerAssistant: 2,
  damageToPlayer: 3,
};
const read = (changes) => readGame({ ...row, ...changes });

it('reads Korean time, without the digits that only repeat the seconds', () => {
  expect(read().game.startedAt).toBe('2027-01-01T18:04:47.000Z');
  for (const startDtm of [
    '0001-01-01T08:27:52.052+0827',
    '2027-01-02T03:04:47',
    '2999-01-02T03:04:47.047+0900',
    '2027-13-02T03:04:47.047+0900',
  ]) {
    expect(read({ startDtm }).fault).toContain('startDtm');
  }
});

it('takes a length that no game has for a missing one', () => {
  expect(read({ duration: 1442 }).game.durationSeconds).toBe(1442);
  expect(read({ duration: 2_000_000_000 }).game.durationSeconds).toBe(0);
});

it.each([
  ['a tier gained', { mmrBefore: 2390, mmrGain: 30, mmrAfter: 2470, rankPoint: 2420 }, 80, 2470],
  [
    'a penalised leaver',
    { mmrBefore: 3000, mmrGain: 0, mmrAfter: 0, rankPoint: 2940, giveUp: 1 },
    -60,
    2940,
  ],
  ['a fall to zero', { mmrBefore: 10, mmrAfter: 0, rankPoint: 0 }, -10, 0],
  ['a key that gets no before and after', { rankPoint: 3100 }, null, 3100],
  ['a key that gets only the gain', { mmrGain: -8, rankPoint: 3100 }, -8, 3100],
  ['a gambit without before', { gambit: true, mmrGain: 9, mmrGainGambit: 18 }, 18, null],
  ['a leaver without before', { giveUp: 1, mmrGain: 0, rankPoint: 2940 }, null, 2940],
  ['no RP fields', {}, null, null],
  ['a normal game', { matchingMode: 2, mmrBefore: 1, mmrAfter: 2 }, null, null],
])('reads the RP of %s', (_, changes, rpChange, rpAfter) => {
  expect(read(changes).game).toMatchObject({ rpChange, rpAfter });
});

it('tells wins, escapes, bots and modes', () => {
  expect(read({ matchingMode: 6, gameRank: 1, victory: 1 }).game).toMatchObject({
    mode: 'cobalt',
    won: true,
  });
  expect(read({ matchingMode: 4, gameRank: 2, victory: 0 }).game).toMatchObject({
    mode: 'cobalt',
    won: false,
  });
  expect(read({ matchingMode: 8 }).game.mode).toBe('union');
  expect(read({ escapeState: 3, victory: 0 }).game).toMatchObject({ escaped: true, won: false });
  expect(read({ escapeState: 2, isMLBot: true, matchingMode: 99 }).game).toMatchObject({
    escaped: false,
    bot: true,
    mode: 'unknown',
  });
});

it('reads equipment with missing slots and grades', () => {
  expect(read({ equipment: { 0: 11, 4: 44 }, equipmentGrade: { 0: 5 } }).game.equipment).toEqual([
    { slot: 0, code: 11, grade: 5 },
    { slot: 4, code: 44, grade: 0 },
  ]);
});

it('gives a game or a fault for any value of any key', () => {
  const keys = fc.constantFrom(
    ...Object.keys(row),
    'equipment',
    'equipmentGrade',
    'mmrAfter',
    'duration',
  );
  fc.assert(
    fc.property(
      keys,
      fc.jsonValue(),
      (key, value) => Object.keys(read({ [key]: value })).length === 1,
    ),
    { seed: 1, numRuns: 500 },
  );
});

it('never loses a row to an odd value in a key that is optional or unused', () => {
  const keys = fc.constantFrom(
    ...['playerDeaths', 'teamKill', 'duration', 'seasonId', 'teamNumber', 'characterLevel'],
    ...['bestWeapon', 'victory', 'escapeState', 'giveUp', 'mlbot', 'isMLBot', 'gambit', 'unused'],
    ...['mmrBefore', 'mmrAfter', 'mmrGain', 'rankPoint', 'equipment', 'equipmentGrade'],
  );
  fc.assert(
    fc.property(keys, fc.jsonValue(), (key, value) => {
      expect(read({ [key]: value }).game).toMatchObject({ gameId: 7, placement: 4, kills: 1 });
    }),
    { seed: 1, numRuns: 1000 },
  );
  expect(read({ equipment: { 0: 11, 1: 'odd', extra: 5 } }).game.equipment).toEqual([
    { slot: 0, code: 11, grade: 0 },
  ]);
});
