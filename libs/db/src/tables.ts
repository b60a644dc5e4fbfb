import type { ColumnType, Generated } from 'kysely';
import type { ErasedPerson } from './bars.ts';
import type { GameColumns } from './game-columns.ts';

/** A JSON column, which is written as text. */
export type Json<T> = ColumnType<T, string, string>;

/** The census keeps a lobby's names only if a stored player took part. */
export type CensusNames = 'named' | 'nameless';

/** What the rollups need of a row beyond its Game, so that they never have to open the archive. */
export interface DetailColumns {
  patch_season: number | null;
  /** -1 when it is not known. */
  patch_major: number;
  rp_earned: number | null;
  choices: (string | null)[];
  measures: (number | null)[];
}

/** The tables that many features share; each library adds its own. The migrations describe them. */
export interface Tables {
  source: { source: string };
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
  documents: { name: string; version: string; value: Json<unknown> };
  erasures: { hash: string; player_id: number | null; name_hash: string | null };
  erased_players: { id: number };
  unscrubbed_people: {
    id: Generated<number>;
    person: Json<ErasedPerson>;
    game_ids: Json<number[]>;
    name_hash: string | null;
  };
}
