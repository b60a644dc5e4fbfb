import { type Game, type Item, type Mode, STATISTIC_NAMES } from '@restat/stats';

/**
 * A game as Redis holds it, about 140 bytes of JSON. Pending entries outlive an upgrade, so new
 * values go at the end.
 */
export type CompactGame = [
  gameId: number,
  startedAt: string,
  durationSeconds: number,
  mode: Mode,
  seasonId: number,
  team: number,
  characterCode: number,
  characterLevel: number,
  weaponCode: number,
  placement: number,
  flags: number,
  ...firstStatistics: [number, number, number, number, number],
  rpChange: number | null,
  rpAfter: number | null,
  equipment: number[],
  /** These two are missing from what 0.1.0 wrote. */
  coreTrait: number | null | undefined,
  tacticalSkill: number | null | undefined,
  ...laterStatistics: number[],
];

const FIRST_STATISTICS = 5;

/** Where each statistic is. */
const PLACES = STATISTIC_NAMES.map((_, index) => index + (index < FIRST_STATISTICS ? 11 : 16));

const [WON, ESCAPED, GAVE_UP, BOT] = [1, 2, 4, 8];

export function packGame(game: Game): CompactGame {
  const flags =
    (game.won ? WON : 0) |
    (game.escaped ? ESCAPED : 0) |
    (game.gaveUp ? GAVE_UP : 0) |
    (game.bot ? BOT : 0);
  const statistics = STATISTIC_NAMES.map((name) => game[name]);
  return [
    game.gameId,
    game.startedAt,
    game.durationSeconds,
    game.mode,
    game.seasonId,
    game.team,
    game.characterCode,
    game.characterLevel,
    game.weaponCode,
    game.placement,
    flags,
    ...statistics.slice(0, FIRST_STATISTICS),
    game.rpChange,
    game.rpAfter,
    packEquipment(game.equipment),
    game.coreTrait,
    game.tacticalSkill,
    ...statistics.slice(FIRST_STATISTICS),
  ] as CompactGame;
}

export function unpackGame(packed: CompactGame): Game {
  const game = {
    gameId: packed[0],
    startedAt: packed[1],
    durationSeconds: packed[2],
    mode: packed[3],
    seasonId: packed[4],
    team: packed[5],
    characterCode: packed[6],
    characterLevel: packed[7],
    weaponCode: packed[8],
    placement: packed[9],
    won: (packed[10] & WON) !== 0,
    escaped: (packed[10] & ESCAPED) !== 0,
    gaveUp: (packed[10] & GAVE_UP) !== 0,
    bot: (packed[10] & BOT) !== 0,
    rpChange: packed[16],
    rpAfter: packed[17],
    equipment: unpackEquipment(packed[18]),
    coreTrait: packed[19] ?? null,
    tacticalSkill: packed[20] ?? null,
  } as Game;
  STATISTIC_NAMES.forEach(
    (name, index) => (game[name] = (packed[PLACES[index]!] as number | undefined) ?? 0),
  );
  return game;
}

/** Packed games as JSON, with commas between them and no brackets around, so that texts can be joined. */
export function packGames(games: readonly Game[]): string {
  return JSON.stringify(games.map(packGame)).slice(1, -1);
}

/** The games of these texts, newest first. Of two with one id, the later wins. */
export function unpackGames(...texts: string[]): Game[] {
  const packed = JSON.parse(`[${texts.filter(Boolean).join()}]`) as CompactGame[];
  return packed
    .sort((a, b) => b[0] - a[0])
    .filter((game, index) => game[0] !== packed[index + 1]?.[0])
    .map(unpackGame);
}

/** The games that are whole in the beginning of a packed text. */
export function withoutCutGame(text: string): string {
  return text.slice(0, text.lastIndexOf('],[') + 1);
}

export function packEquipment(items: readonly Item[]): number[] {
  const packed: number[] = [];
  for (const { slot, code, grade } of items) packed.push(slot, code, grade);
  return packed;
}

export function unpackEquipment(packed: readonly number[]): Item[] {
  const items: Item[] = [];
  for (let at = 0; at < packed.length; at += 3) {
    items.push({ slot: packed[at] ?? 0, code: packed[at + 1] ?? 0, grade: packed[at + 2] ?? 0 });
  }
  return items;
}

/** Arguments of HSET for the games Hash. */
export function gameFields(games: readonly Game[]): (number | string)[] {
  return games.flatMap((game) => [game.gameId, JSON.stringify(packGame(game))]);
}
