import type { Mode, StoredTally } from '@restat/stats';

export type PickKey = { character_code: number; weapon_code: number; tier: number };
export type DailyKey = PickKey & { mode: Mode; day: string; patch_major: number };

declare module '@restat/db' {
  interface Tables {
    character_days: DailyKey &
      Record<'games' | 'wins' | 'top3' | 'placement_sum' | 'damage_sum', number> &
      Record<'rp_sum' | 'rp_squares' | 'rp_times_earned' | 'earned_squares', number> &
      Record<`${'rated' | 'earned'}_${number}`, number>;
    character_tallies: DailyKey & { builds: StoredTally; spreads: StoredTally };
    untallied_matches: { game_id: number; day: string };
    patch_days: { day: string; major: number; season: number | null };
    player_picks: PickKey & Record<'player_id' | 'season_id' | 'games' | 'wins' | 'earned', number>;
    rollup_watermark: { frozen_before: Date; all_frozen_before: Date };
  }
}
