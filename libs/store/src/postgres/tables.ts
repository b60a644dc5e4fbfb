import type { Language } from '@restat/languages';
import type { Mode, PictureKind } from '@restat/stats';
import type { ColumnType, Generated } from 'kysely';
import type { CensusNames } from '../matches/match.ts';
import type { PlayerState } from '../players/player-state.ts';
import type { DetailColumns } from './detail-columns.ts';
import type { GameColumns } from './game-columns.ts';
import type { GroupTables } from './group-tables.ts';

type Json<T> = ColumnType<T, string, string>;

/** Described in the migrations. */
export interface Tables extends GroupTables {
  source: { source: string };
  pictures: { kind: PictureKind; code: string; image: Buffer };
  players: {
    id: number;
    nickname: string;
    current: Generated<boolean>;
    folded_nickname: string;
    search_key: string;
    user_code: string | null;
    state: Json<PlayerState>;
  };
  former_nicknames: { hash: string; player_id: number };
  key_lists: { id: number; keys: string[] };
  matches: {
    game_id: number;
    fetched_at: Date | null;
    final: boolean;
    people: number | null;
    missed_at: Date | null;
    census: CensusNames | null;
    key_list: number;
    /** JSON, to be selected as text. */
    archive: string;
  };
  participants: GameColumns &
    DetailColumns & {
      seat: number;
      tier: number;
      cohort: number;
      erased: boolean;
      nickname: string | null;
      nickname_hash: string | null;
      user_code_hash: string | null;
    };
  player_seats: { player_id: number; game_id: number; seat: number };
  packed_histories: { player_id: number; block: number; games: string };
  character_days: {
    mode: Mode;
    day: Date;
    tier: number;
    character_code: number;
    weapon_code: number;
    games: number;
    wins: number;
    top3: number;
    placement_sum: number;
    damage_sum: number;
  };
  census_blocks: {
    block: number;
    read: string;
    games: number;
    game_id: number | null;
    started_at: Date | null;
  };
  set_aside_rows: {
    id: Generated<number>;
    player_id: number | null;
    game_id: number;
    reason: string;
    raw: string;
    created_at: Generated<Date>;
  };
  documents: { name: string; version: string; value: Json<unknown> };
  erasures: { hash: string; player_id: number | null; name_hash: string | null };
  erased_players: { id: number };
  channels: { name: string; player_id: number; key_hash: string; created_at: Generated<Date> };
  overlays: {
    id: Generated<number>;
    token_hash: string;
    player_id: number;
    channel: string | null;
    delay_seconds: number;
    reset_at: Date | null;
    language: Language | null;
    opened_at: Generated<Date>;
  };
  live_sessions: { id: string; player_id: number; started_at: Date; ended_at: Date };
}
