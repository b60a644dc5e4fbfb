import { mix, Random } from '../random.ts';
import type { Item } from './items.ts';
import { names, type Name } from './names.ts';

export interface Stat {
  column: string;
  /** The end of its `StatType/` text's key. */
  key: string;
  name: Name;
}

/** What each grade adds. Percentages are fractions, but cooldown and the last stat are in points. */
const PER_GRADE = {
  attackPower: 14,
  defense: 5,
  skillAmp: 16,
  skillAmpByLevel: 1,
  maxHp: 60,
  attackSpeedRatio: 0.06,
  criticalStrikeChance: 0.05,
  cooldownReduction: 4,
  lifeSteal: 0.03,
  moveSpeed: 0.04,
  sightRange: 0.5,
  penetrationDefenseRatio: 0.025,
  penetrationDefense: 3,
};
const NAMES = names(
  `Attack_Power:공격력:攻撃力:攻击力 Defense:방어력:防御力:防御力 Skill_Power:스킬_위력:スキル威力:技能威力
  Skill_Power_per_Level:레벨당_스킬_위력:レベル毎スキル威力:每级技能威力 Max_HP:최대_체력:最大体力:生命上限
  Attack_Speed:공격_속도:攻撃速度:攻击速度 Critical_Chance:치명타_확률:会心率:暴击率
  Cooldown_Reduction:쿨다운_감소:クールダウン短縮:冷却缩减 Life_Steal:생명력_흡수:体力吸収:生命偷取
  Movement_Speed:이동_속도:移動速度:移动速度 Sight:시야:視界:视野 Armor_Penetration:방어_관통:防御貫通:护甲穿透
  Armor_Penetration:방어_관통:防御貫通:护甲穿透`,
);

export const STATS: Stat[] = Object.keys(PER_GRADE).map((column, index) => ({
  column,
  key: column[0]!.toUpperCase() + column.slice(1).replace('ByLevel', 'ByLv'),
  name: NAMES[index]!,
}));

/** Every stat's column: the main one, up to three more, and 0 for the rest. */
export function statsOf({ code, grade }: Item, main: 'attackPower' | 'defense'): object {
  const random = new Random(mix(code, 3));
  const extras = random.shuffle(Object.keys(PER_GRADE).slice(2)).slice(0, grade >> 1);
  const columns = Object.entries(PER_GRADE).map(([column, step]) => {
    const steps = column === main || extras.includes(column) ? grade + random.below(2) : 0;
    return [column, Number((step * steps).toFixed(3))];
  });
  return Object.fromEntries(columns);
}
