import {
  type Build,
  byMeasure,
  type Detail,
  isInfusion,
  MEASURES,
  type RpDetail,
} from '@restat/stats';
import { MODE_BY_CODE, type WireRow } from './wire-row.ts';

/** Reads a row as it came or as it was kept. It never fails: an odd value costs only its field. */
export function readDetail(row: WireRow): Detail {
  const season = within(row.versionSeason, 0, 999);
  const major = within(row.versionMajor, 0, 999);
  return {
    patch: season === null || major === null ? null : `${season}.${major}`,
    version: { season, major },
    build: readBuild(row),
    rp: MODE_BY_CODE[within(row.matchingMode, 0) ?? 0] === 'ranked' ? readRp(row) : null,
    firstItems: entriesOf(row.equipFirstItemForLog).flatMap(([slot, items]) => {
      const [code] = codesOf(items);
      return code && /^\d$/.test(slot) ? { slot: Number(slot), code } : [];
    }),
    measures: byMeasure((name) => within(row[MEASURES[name]], 0)),
  };
}

/** Far more than one game earns or costs. */
const MOST_RP_A_GAME = 10_000;

function readRp(row: WireRow): RpDetail {
  const loss = within(row.mmrLossEntryCost, -MOST_RP_A_GAME, 0);
  const earned = within(row.mmrGainInGame, -MOST_RP_A_GAME, MOST_RP_A_GAME);
  return {
    before: within(row.mmrBefore, 0),
    earned,
    entryCost: loss && -loss,
    // Not every leaver is penalised. One who is has an mmrGain of 0, whatever they lost.
    penalised: row.giveUp === 1 && row.mmrGain === 0 && -(loss ?? 0) > (earned ?? 0),
  };
}

function readBuild(row: WireRow): Build | null {
  const subs = [...codesOf(row.traitFirstSub), ...codesOf(row.traitSecondSub)];
  const build = {
    coreTrait: within(row.traitFirstCore, 1),
    tacticalSkill: within(row.tacticalSkillGroup, 1),
    // Keys that are whole numbers come in ascending order.
    skillOrder: entriesOf(row.skillOrderInfo).reduce((keys, [, code]) => keys + skillKey(code), ''),
    routeId: within(row.routeIdOfStart, 1),
  };
  if (subs.length === 0 && !Object.values(build).some(Boolean)) return null;
  const traits = subs.filter((code) => !isInfusion(code));
  return { ...build, traits, infusions: subs.filter(isInfusion) };
}

/** The key of each slot, from 0. A dash is a slot that has none. */
const USUAL_SLOTS = '-TQWER';
const TWO_FORMS = '-TQWERQWER';
const SLOTS_BY_CHARACTER: Record<number, string | undefined> = {
  16: TWO_FORMS,
  27: TWO_FORMS,
  38: TWO_FORMS,
  48: '-T--QWER',
};

/** A character's skill has the code 1CCCSVV: character, slot and variant. Other codes have no key. */
export function skillKey(value: unknown): string {
  const code = within(value, 1_000_000, 1_999_999);
  if (code === null) return '';
  const slots = SLOTS_BY_CHARACTER[Math.floor(code / 1000) % 1000] ?? USUAL_SLOTS;
  const key = slots.charAt(Math.floor(code / 100) % 10);
  return key === '-' ? '' : key;
}

export function within(value: unknown, least: number, most = 2 ** 31 - 1): number | null {
  const whole = typeof value === 'number' && Number.isInteger(value);
  return whole && value >= least && value <= most ? value : null;
}

function codesOf(list: unknown): number[] {
  return Array.isArray(list) ? list.filter((code) => within(code, 1) !== null) : [];
}

function entriesOf(value: unknown): [string, unknown][] {
  return typeof value === 'object' && value !== null ? Object.entries(value) : [];
}
