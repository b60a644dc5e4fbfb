import { readFileSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';
import { LANGUAGE_LIST, LANGUAGES } from '@restat/languages';
import { translator } from '@restat/languages/translator';
import { repositoryPath } from '@restat/testing';
import { expect, test } from 'vitest';

/** Our phrases that are terms of the game, each with its key in the game's files. */
const TERMS = {
  'tier.iron': 'IRON',
  'tier.bronze': 'BRONZE',
  'tier.silver': 'SILVER',
  'tier.gold': 'GOLD',
  'tier.platinum': 'PLATINUM',
  'tier.diamond': 'DIAMOND',
  'tier.meteorite': 'METEORITE',
  'tier.mythril': 'MITHRIL',
  'tier.titan': 'DEMIGOD',
  'tier.immortal': 'ETERNITY',
  'grade.common': 'ItemGrade/Common',
  'grade.uncommon': 'ItemGrade/Uncommon',
  'grade.rare': 'ItemGrade/Rare',
  'grade.epic': 'ItemGrade/Epic',
  'grade.legendary': 'ItemGrade/Legend',
  'grade.mythic': 'ItemGrade/Mythic',
  'mode.normal': '일반',
  'mode.cobalt': '코발트',
  'mode.loneWolf': 'ContentType/Name/LONE_WOLF_MODE',
  'server.10': 'ServerRegion/Asia',
  'server.12': 'ServerRegion/NorthAmerica',
  'server.13': 'ServerRegion/Europe',
  'server.14': 'ServerRegion/SouthAmerica',
  'characters.choice.traits': 'subMenu/Loadout/Augments',
  'characters.slot.chest': 'ArmorType/Chest',
  'characters.slot.head': 'ArmorType/Head',
  'characters.slot.leg': 'ArmorType/Leg',
  'thing.infusion': '인퓨전',
  'thing.tacticalSkill': 'StrategyMap/전술 스킬',
  'measure.credits': '크레딧',
  'game.rp.entryCost': '유니온 대전 입장료',
};

test.each(LANGUAGES)("%s has the game's own words for its terms", (language) => {
  const path = `../shared/eternal-return/recorded/tables/${LANGUAGE_LIST[language].inGame}.txt.gz`;
  const lines = String(gunzipSync(readFileSync(repositoryPath(path)))).split(/\r?\n/);
  const texts = new Map(lines.map((line) => line.split('┃')));
  const t = translator(language);
  for (const [phrase, key] of Object.entries(TERMS))
    expect.soft(t(phrase).toLowerCase(), phrase).toBe(texts.get(key).trim().toLowerCase());
  expect(texts.get('개편 루트 ID 검색')).toContain(t('characters.routeId'));
});
