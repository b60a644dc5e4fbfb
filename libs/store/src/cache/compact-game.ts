import type { Game, Item, Mode } from '@restat/stats';

/**
 * A game as Redis holds it, about 130 bytes of JSON. Pending entries outlive an upgrade, so new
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
  kills: number,
  deaths: number,
  assists: number,
  teamKills: number,
  damage: number,
  rpChange: number | null,
  rpAfter: number | null,
  equipment: number[],
];

const [WON, ESCAPED, GAVE_UP, BOT] = [1, 2, 4, 8];

export function packGame(game: Game): CompactGame {
  const flags =
    (game.won ? WON : 0) |
    (game.escaped ? ESCAPED : 0) |
    (game.gaveUp ? GAVE_UP : 0) |
    (game.bot ? BOT : 0);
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
    game.kills,
    game.deaths,
    game.assists,
    game.teamKills,
    game.damage,
    game.rpChange,
    game.rpAfter,
    packEquipment(game.equipment),
  ];
}

export function unpackGame(packed: CompactGame): Game {
  return {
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
    kills: packed[11],
    deaths: packed[12],
    assists: packed[13],
    teamKills: packed[14],
    damage: packed[15],
    rpChange: packed[16],
    rpAfter: packed[17],
    equipment: unpackEquipment(packed[18]),
  };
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
