import type { Feature } from '@restat/work';

export const matchesFeature: Feature = {
  tables: ['key_lists', 'matches', 'participants', 'player_seats', 'census_blocks'],
};
