import { byStatistic, type Game, type Mode, type Statistic, STATISTIC_NAMES } from '@restat/stats';
import { packEquipment, unpackEquipment } from './compact-game.ts';

type SnakeCase<Name> = Name extends `${infer First}${infer Rest}`
  ? `${First extends Lowercase<First> ? First : `_${Lowercase<First>}`}${SnakeCase<Rest>}`
  : '';

function snakeCase<Name extends string>(name: Name): SnakeCase<Name> {
  return name.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`) as SnakeCase<Name>;
}

/** A Game in Postgres. */
export interface GameColumns extends Record<SnakeCase<Statistic>, number> {
  game_id: number;
  started_at: Date;
  duration_seconds: number;
  mode: Mode;
  season_id: number;
  team: number;
  character_code: number;
  character_level: number;
  weapon_code: number;
  placement: number;
  won: boolean;
  escaped: boolean;
  gave_up: boolean;
  bot: boolean;
  rp_change: number | null;
  rp_after: number | null;
  equipment: number[];
  core_trait: number | null;
  tactical_skill: number | null;
}

const STATISTIC_COLUMNS = byStatistic(snakeCase);

export function toColumns(game: Game): GameColumns {
  const columns = {
    game_id: game.gameId,
    started_at: new Date(game.startedAt),
    duration_seconds: game.durationSeconds,
    mode: game.mode,
    season_id: game.seasonId,
    team: game.team,
    character_code: game.characterCode,
    character_level: game.characterLevel,
    weapon_code: game.weaponCode,
    placement: game.placement,
    won: game.won,
    escaped: game.escaped,
    gave_up: game.gaveUp,
    bot: game.bot,
    rp_change: game.rpChange,
    rp_after: game.rpAfter,
    equipment: packEquipment(game.equipment),
    core_trait: game.coreTrait,
    tactical_skill: game.tacticalSkill,
  } as GameColumns;
  for (const name of STATISTIC_NAMES) columns[STATISTIC_COLUMNS[name]] = game[name];
  return columns;
}

export function fromColumns(row: GameColumns): Game {
  return {
    gameId: row.game_id,
    startedAt: row.started_at.toISOString(),
    durationSeconds: row.duration_seconds,
    mode: row.mode,
    seasonId: row.season_id,
    team: row.team,
    characterCode: row.character_code,
    characterLevel: row.character_level,
    weaponCode: row.weapon_code,
    placement: row.placement,
    won: row.won,
    escaped: row.escaped,
    gaveUp: row.gave_up,
    bot: row.bot,
    ...byStatistic((name) => row[STATISTIC_COLUMNS[name]] ?? 0),
    rpChange: row.rp_change,
    rpAfter: row.rp_after,
    equipment: unpackEquipment(row.equipment),
    // The tables of 0.1.0 lack these.
    coreTrait: row.core_trait ?? null,
    tacticalSkill: row.tactical_skill ?? null,
  };
}
