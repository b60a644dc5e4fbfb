import type { Game } from '@restat/stats';
import type { Insertable, Selectable } from 'kysely';
import { packEquipment, unpackEquipment } from '../cache/compact-game.ts';
import type { GameColumns } from './tables.ts';

export const GAME_COLUMNS = [
  'game_id',
  'started_at',
  'duration_seconds',
  'mode',
  'season_id',
  'team',
  'character_code',
  'character_level',
  'weapon_code',
  'placement',
  'won',
  'escaped',
  'gave_up',
  'bot',
  'kills',
  'deaths',
  'assists',
  'team_kills',
  'damage',
  'rp_change',
  'rp_after',
  'equipment',
] as const satisfies (keyof GameColumns)[];

export function toColumns(game: Game): Insertable<GameColumns> {
  return {
    game_id: game.gameId,
    started_at: game.startedAt,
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
    kills: game.kills,
    deaths: game.deaths,
    assists: game.assists,
    team_kills: game.teamKills,
    damage: game.damage,
    rp_change: game.rpChange,
    rp_after: game.rpAfter,
    equipment: JSON.stringify(packEquipment(game.equipment)),
  };
}

export function fromColumns(row: Selectable<GameColumns>): Game {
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
    kills: row.kills,
    deaths: row.deaths,
    assists: row.assists,
    teamKills: row.team_kills,
    damage: row.damage,
    rpChange: row.rp_change,
    rpAfter: row.rp_after,
    equipment: unpackEquipment(row.equipment),
  };
}
