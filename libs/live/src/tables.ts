import type { Language } from '@restat/languages';
import type { Generated } from 'kysely';

declare module '@restat/db' {
  interface Tables {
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
}
