import { CHARACTERS } from './characters.ts';
import { names, themed, type Name } from './names.ts';
import { WEAPON_TYPES } from './weapon-types.ts';

/** T is the passive. */
export type SkillKey = 'T' | 'Q' | 'W' | 'E' | 'R';

export interface TacticalSkill {
  group: number;
  /** Its first level's skill is the next code. */
  skillGroup: number;
  name: Name;
}

const KEYS: SkillKey[] = ['T', 'Q', 'W', 'E', 'R'];
const SHIFTED_CHARACTER = 48;
export const TWO_FORM_CHARACTERS = [16, 27, 38];

const SKILL_NOUNS = names(
  `Strike:일격:一撃:一击 Step:걸음:歩み:步法 Volley:연사:連射:连射 Guard:수호:守り:守护 Burst:폭발:爆発:爆发
  Snare:올가미:罠:陷阱 Dance:춤:舞:之舞 Lance:창격:突き:突刺 Wave:물결:波動:波动 Cry:함성:叫び:呐喊 Ring:고리:輪:之环`,
);
const TACTICAL_NOUNS = names(
  'Leap:도약:跳躍:飞跃 Barrier:장막:障壁:屏障 Pulse:파동:鼓動:脉冲 Beacon:신호:信号:信标',
);

export function skillCode(characterCode: number, key: SkillKey, secondForm = false): number {
  const shift = secondForm ? 4 : characterCode === SHIFTED_CHARACTER ? 2 : 0;
  const slot = key === 'T' ? 1 : KEYS.indexOf(key) + 1 + shift;
  return 1_000_000 + characterCode * 1000 + slot * 100;
}

export function weaponSkillCode(mastery: number): number {
  return 3_000_000 + mastery * 1000;
}

/** As in the game, one skill's levels are split between its code and this variant's. */
export const VARIANT_SKILL = { of: 1_065_400, code: 1_065_410 };

export function skillName(code: number): Name {
  return themed(SKILL_NOUNS, Math.floor(code / 100));
}

/** As in the game, this skill has a name only under its next variant's code. */
const NAMED_BY_VARIANT = 1_037_500;

/** The codes under which every character's and weapon's skills are named. */
export const SKILL_CODES: number[] = [
  ...CHARACTERS.flatMap(({ code }) => KEYS.map((key) => skillCode(code, key))),
  ...TWO_FORM_CHARACTERS.flatMap((code) => KEYS.slice(1).map((key) => skillCode(code, key, true))),
  VARIANT_SKILL.code,
  ...WEAPON_TYPES.map(({ mastery }) => weaponSkillCode(mastery)),
].map((code) => (code === NAMED_BY_VARIANT ? code + 10 : code));

function tacticalSkills(groups: number[], firstSkillGroup: number): TacticalSkill[] {
  return groups.map((group, index) => ({
    group,
    skillGroup: firstSkillGroup + index * 1000,
    name: themed(TACTICAL_NOUNS, firstSkillGroup / 1000 + index),
  }));
}

/** As in the game, it is in rows and its skill, 4113000, has a name, but no table links the two. */
export const RETIRED_GROUP = 140;

export const TACTICAL_SKILLS = tacticalSkills(
  [30, 40, 50, 60, 70, 80, 90, 110, 120, 130, 150, 160, 170, RETIRED_GROUP],
  4_100_000,
);
export const COBALT_TACTICAL_SKILLS = tacticalSkills(
  [500_010, 500_020, 500_030, 500_040],
  4_501_000,
);
