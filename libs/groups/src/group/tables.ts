import type { Language } from '@restat/languages';
import type { ColumnType, Generated } from 'kysely';

declare module '@restat/db' {
  interface Tables {
    groups: {
      id: Generated<number>;
      slug: string;
      name: string;
      language: Language;
      time_zone: string;
      posts: ColumnType<Partial<Record<string, number>>, string, string>;
      webhook: `${string}/${string}` | null;
      discord_fault: string | null;
      quiet_until: Generated<Date>;
      revision: Generated<number>;
    };
    group_members: {
      id: Generated<number>;
      group_id: number;
      player_id: number | null;
      nickname: string | null;
      nickname_hash: string | null;
      not_found: Generated<boolean>;
      joined_at: Generated<Date>;
      after_game_id: Generated<number>;
    };
    group_posts: {
      group_id: number;
      key: string;
      player_id: number | null;
      kind: 'game' | 'catchUp' | 'promotion' | 'week' | null;
      message_id: string | null;
      posted_at: Generated<Date>;
    };
  }
}
