import type { Json } from '@restat/db';
import type { Generated } from 'kysely';
import type { PlayerState } from './player-state.ts';

declare module '@restat/db' {
  interface Tables {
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
  }
}
