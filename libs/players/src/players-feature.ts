import type { Feature } from '@restat/work';
import { PACKED_HISTORIES } from './packed-histories.ts';

export const playersFeature: Feature = {
  rollups: [PACKED_HISTORIES],
  tables: ['players', 'former_nicknames', 'packed_histories'],
};
