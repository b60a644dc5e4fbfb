import type { Behaviour } from '../behaviour.ts';
import type { Item } from '../catalog/items.ts';
import { mix, Random } from '../random.ts';
import { Float, toWire, wireTime, type Wire } from '../wire.ts';
import { nicknameIn } from '../world/account.ts';
import { buildOf, finalItemsOf } from '../world/choices.ts';
import { isBot, partySize, personAt, RETENTION_MS, seatCount, type Game } from '../world/game.ts';
import { teamOf, type Outcome } from '../world/play-out.ts';
import { resultOf } from '../world/result.ts';
import { patchAt, seasonAt } from '../world/seasons.ts';
import { userCodeOf } from '../world/world.ts';
import { characterTally, deathBy } from './deaths.ts';
import { UNSET_TIME, type PerRowKey } from './row-keys.ts';
import { skillInfo } from './skill-order.ts';

export interface RowView {
  /** `/v1/games` rows have a few keys that a player's list lacks. */
  endpoint: 'list' | 'lobby';
  behaviour: Behaviour;
  worldSeed: number;
}

/** An undefined value leaves its key out. */
export type RowValues = Record<PerRowKey, Wire | number | boolean | undefined>;

const LANGUAGES = ['ko', 'ko', 'ja', 'en'].map(toWire);

/** Damage from basic attacks, skills and items. */
function bySource(total: number, random: Random): [basic: number, skill: number, item: number] {
  const basic = Math.round(total * random.fraction() * 0.6);
  const item = Math.round(total * random.fraction() * 0.12);
  return [basic, total - basic - item, item];
}

/** Shares the hunts out among the monsters with codes 1 to 6. */
function huntsByMonster(hunts: number, random: Random): Wire {
  const members: Wire[] = [];
  for (let code = 1, left = hunts; left > 0; code++) {
    const count = code === 6 ? left : random.between(1, Math.ceil(left * 0.45));
    members.push(`"${code}": ${count}`);
    left -= count;
  }
  return `{${members.join(', ')}}`;
}

function bySlot(items: Item[], field: 'code' | 'grade'): Wire {
  return `{${items.map((item, slot) => `"${slot}": ${item[field]}`).join(', ')}}`;
}

function lobbyMeanRp(rp: number[]): number {
  const before = rp.filter((_, index) => index % 2 === 0);
  return Math.round(before.reduce((sum, value) => sum + value, 0) / before.length);
}

export function rowValues(game: Game, outcome: Outcome, seat: number, view: RowView): RowValues {
  const { behaviour } = view;
  const random = new Random(mix(game.seed, 3000 + seat));
  const person = personAt(game, seat);
  const result = resultOf(game, outcome, seat);
  const { pick, rp, gaveUp, measures, durationSeconds } = result;
  const bot = isBot(game, seat);
  const inLobby = view.endpoint === 'lobby';
  const cobalt = game.mode.word === 'cobalt';
  const patch = patchAt(game.startMs);
  const endMs = game.startMs + durationSeconds * 1000;
  const level = Math.min(20, Math.round(result.progress * 20) + random.between(-1, 1));
  const build = buildOf(game, seat, pick);
  const equipment = finalItemsOf(game, seat, pick, build, result.placement);
  const skills = skillInfo(pick, build.skillOrder, level, random);
  const dealt = bySource(measures.damage, random);
  const taken = bySource(measures.damageTaken, random);
  const toMonsters = bySource(measures.monsterDamage, random);
  const creditsSpent = Math.floor((measures.credits * (0.5 + random.fraction() / 2)) / 10) * 10;
  const [first, second, third] = [0, 1, 2].map((n) => deathBy(game, result.downedBy[n], random));
  const gambit = game.script?.gambit && rp;
  const change = rp && (gambit ? rp.gainInGame + rp.entryCost : rp.after - rp.before);
  const showsRp = rp && behaviour.rpBeforeAndAfter;
  const showsUserCode =
    behaviour.userCode &&
    !bot &&
    game.startMs >= behaviour.userCodeSince.getTime() &&
    (behaviour.userCodeInLobbies || !inLobby);

  return {
    nickname: toWire(nicknameIn(person, game)),
    gameId: game.id,
    seasonId: rp ? seasonAt(game.startMs) : 0,
    matchingMode: game.mode.matchingMode === 6 ? behaviour.cobaltMode : game.mode.matchingMode,
    matchingTeamMode: game.mode.teamSize,
    characterNum: pick.character.code,
    skinCode: 1_000_000 + pick.character.code * 1000 + (mix(person.number, pick.index) % 4),
    characterLevel: level,
    gameRank: result.placement,
    playerKill: result.victims.length,
    playerAssistant: result.assists,
    monsterKill: measures.hunts,
    killMonsters: huntsByMonster(measures.hunts, random),
    bestWeapon: pick.weapon.mastery,
    bestWeaponLevel: level - 1,
    masteryLevel: `{"${pick.weapon.mastery}": ${level - 1}, "201": ${level}, "202": ${level - 2}, "101": ${level - random.between(3, 8)}, "102": ${level - random.between(3, 8)}, "103": ${level - random.between(2, 7)}}`,
    equipment: bySlot(equipment, 'code'),
    equipmentGrade: bySlot(equipment, 'grade'),
    equipFirstItemForLog: `{${build.firstItems.map((code, slot) => `"${slot}": [${code}]`).join(', ')}}`,
    traitFirstCore: build.traits[0],
    traitFirstSub: toWire(cobalt ? [] : build.traits.slice(1, 3)),
    traitSecondSub: toWire(build.traits.slice(cobalt ? 1 : 3)),
    tacticalSkillGroup: build.tacticalSkill,
    tacticalSkillLevel: random.chance(result.progress ** 3) ? 2 : 1,
    skillLevelInfo: skills.levels,
    skillOrderInfo: skills.order,
    routeIdOfStart: build.routeId,
    versionSeason: inLobby ? patch.season : undefined,
    versionMajor: patch.major,
    language: bot ? undefined : LANGUAGES[person.number % LANGUAGES.length],
    serverName: `"${game.server.name}"`,
    startDtm: wireTime(game.startMs),
    duration: durationSeconds,
    mmrBefore: showsRp ? rp.before : undefined,
    mmrGain: rp && (gaveUp ? 0 : change),
    mmrAfter: showsRp ? (gaveUp ? 0 : rp.after) : undefined,
    playTime: durationSeconds - 5,
    totalTime: durationSeconds - 5,
    botAdded: game.bots,
    teamNumber: teamOf(game, seat) + 1,
    preMade: bot ? 0 : partySize(game, seat),
    premadeMatchingType: game.parties.some((size) => size >= 3) ? 0 : 1,
    victory: result.won ? 1 : 0,
    damageToPlayer: measures.damage,
    damageToPlayer_basic: dealt[0],
    damageToPlayer_skill: dealt[1],
    damageToPlayer_itemSkill: dealt[2],
    damageFromPlayer: measures.damageTaken,
    damageFromPlayer_basic: taken[0],
    damageFromPlayer_skill: taken[1],
    damageFromPlayer_itemSkill: taken[2],
    damageToMonster: measures.monsterDamage,
    damageToMonster_basic: toMonsters[0],
    damageToMonster_skill: toMonsters[1],
    damageToMonster_itemSkill: toMonsters[2],
    healAmount: measures.healing,
    teamRecover: measures.teamHealing,
    protectAbsorb: measures.shielding,
    damageOffsetedByShield_Player: Math.round(measures.shielding * random.fraction()),
    viewContribution: measures.vision,
    ccTimeToPlayer: toWire(new Float(Number(measures.crowdControlSeconds.toFixed(6)))),
    totalGainVFCredit: measures.credits,
    totalUseVFCredit: creditsSpent,
    sumUsedVFCredits: creditsSpent,
    giveUp: gaveUp ? 1 : 0,
    mmrAvg: game.rp && lobbyMeanRp(game.rp),
    matchSize: seatCount(game.mode) - game.bots,
    teamKill: result.teamKills,
    totalFieldKill: result.teamKills,
    accountLevel: 20 + (person.number % 380),
    killerUserNum: first?.userNum ?? 0,
    killer: first?.killer ?? '""',
    killDetail: first?.detail,
    causeOfDeath: first?.cause,
    placeOfDeath: first?.place,
    killerCharacter: first?.character,
    killerWeapon: first?.weapon,
    killerUserNum2: second?.userNum ?? 0,
    killer2: second?.killer,
    killDetail2: second?.detail,
    causeOfDeath2: second?.cause,
    placeOfDeath2: second?.place,
    killerCharacter2: second?.character,
    killerWeapon2: second?.weapon,
    killerUserNum3: third?.userNum ?? 0,
    killer3: third?.killer,
    killDetail3: third?.detail,
    causeOfDeath3: third?.cause,
    placeOfDeath3: third?.place,
    killerCharacter3: third?.character,
    killerWeapon3: third?.weapon,
    expireDtm: wireTime(endMs + RETENTION_MS),
    rankPoint: rp ? rp.after - rp.promotion : 0,
    startingItems: cobalt ? toWire(equipment.map(({ code }) => code)) : undefined,
    finalInfusion: cobalt ? toWire([1, 2, 3].map(() => random.between(1, 70))) : undefined,
    playerDeaths: result.killers.length,
    killDetails: characterTally(game, result.victims),
    deathDetails: characterTally(game, result.killers),
    escapeState: result.escapeState,
    mmrGainInGame: rp?.gainInGame ?? 0,
    mmrLossEntryCost: rp?.entryCost ?? 0,
    isMLBot: inLobby ? bot : undefined,
    botLevel: inLobby ? Number(bot) : undefined,
    giveupDtm: gaveUp ? wireTime(endMs) : `"${UNSET_TIME}"`,
    mlbot: bot,
    gambit: gambit ? true : undefined,
    mmrGainGambit: gambit ? rp.after - rp.before : undefined,
    userCode: showsUserCode ? `"${userCodeOf(view.worldSeed, person)}"` : undefined,
  };
}
