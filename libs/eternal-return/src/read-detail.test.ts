import fc from 'fast-check';
import { expect, it } from 'vitest';
import { readDetail } from './read-detail.ts';

const row = {
  matchingMode: 3,
  versionSeason: 10,
  versionMajor: 3,
  traitFirstCore: 7000601,
  traitFirstSub: [7011301, 7010501],
  traitSecondSub: [7110701, 7110201],
  tacticalSkillGroup: 30,
  skillOrderInfo: { 10: 1065100, 1: 1065200, 2: 1065410, 3: 3002000, 4: 1065400, 5: 1065500 },
  routeIdOfStart: 2533,
  equipFirstItemForLog: { 0: [113401], 1: [], 2: [201421, 201422] },
  mmrBefore: 4100,
  mmrGainInGame: 52,
  mmrLossEntryCost: -38,
  damageToPlayer: 9000,
  damageFromPlayer: 8000,
  healAmount: 4000,
  teamRecover: 150,
  protectAbsorb: 0,
  viewContribution: 12,
  monsterKill: 30,
  totalGainVFCredit: 700,
};

it('reads the patch, build, RP, first items and measures', () => {
  expect(readDetail(row)).toEqual({
    patch: '10.3',
    version: { season: 10, major: 3 },
    build: {
      coreTrait: 7000601,
      traits: [7011301, 7010501, 7110701, 7110201],
      infusions: [],
      tacticalSkill: 30,
      skillOrder: 'QEERT',
      routeId: 2533,
    },
    rp: { before: 4100, earned: 52, entryCost: 38, penalised: false },
    firstItems: [
      { slot: 0, code: 113401 },
      { slot: 2, code: 201421 },
    ],
    measures: {
      damageDealt: 9000,
      damageTaken: 8000,
      healing: 4000,
      shielding: 0,
      vision: 12,
      hunting: 30,
      credits: 700,
      allyHealing: 150,
    },
  });
});

it.each([
  ['Tia, whose slots are shifted', [1048400, 1048500, 1048600, 1048700, 1048100], 'QWERT'],
  ['a second form', [1016200, 1016600, 1016700, 1016800, 1016900], 'QQWER'],
  ["Blair's weapon skill", [1084200, 1084600], 'Q'],
])('reads the skills of %s', (_, codes, skillOrder) => {
  expect(readDetail({ skillOrderInfo: { ...codes } }).build.skillOrder).toBe(skillOrder);
});

it("tells Cobalt's infusions from traits", () => {
  const cobalt = { traitFirstCore: 7000401, traitFirstSub: [], traitSecondSub: [7910401, 7922502] };
  expect(readDetail(cobalt).build).toMatchObject({
    coreTrait: 7000401,
    traits: [],
    infusions: [7910401, 7922502],
  });
});

it.each([
  [{ giveUp: 1, mmrGain: 0, mmrGainInGame: 0, mmrLossEntryCost: -76 }, true],
  [{ giveUp: 1, mmrGain: 14 }, false],
  [{ giveUp: 1, mmrGain: 0, mmrGainInGame: 0, mmrLossEntryCost: 0 }, false],
  [{ giveUp: 0, mmrGain: 0, mmrGainInGame: 38 }, false],
])('of %j, a penalty is %s', (keys, penalised) => {
  expect(readDetail({ ...row, ...keys }).rp.penalised).toBe(penalised);
});

it('has null for what a row does not say', () => {
  expect(readDetail({})).toMatchObject({ patch: null, build: null, rp: null, firstItems: [] });
  expect(
    readDetail({ ...row, matchingMode: 2, versionSeason: undefined, routeIdOfStart: -1 }),
  ).toMatchObject({ patch: null, version: { major: 3 }, rp: null, build: { routeId: null } });
});

it('loses only the field that has an odd value', () => {
  const fields = ({ build, rp, measures, firstItems, version }) =>
    Object.values({ ...build, ...rp, ...measures, ...version, firstItems }).map((value) =>
      JSON.stringify(value),
    );
  const whole = fields(readDetail(row));
  const keys = Object.keys(row).filter((key) => key !== 'matchingMode');
  fc.assert(
    fc.property(fc.constantFrom(...keys), fc.jsonValue(), (key, value) => {
      const read = fields(readDetail({ ...row, [key]: value }));
      expect(read.filter((field, index) => field !== whole[index]).length).toBeLessThan(2);
    }),
    { seed: 1, numRuns: 500 },
  );
});
