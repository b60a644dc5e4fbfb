import type { Suite } from '../suite.ts';
import { censusDay, censusDaySmall } from './census-day.ts';
import { erasure } from './erasure.ts';
import { exportSpeed } from './export.ts';
import { firstView } from './first-view.ts';
import { flood } from './flood.ts';
import { censusKey, personalKey, productionKey } from './key-budget.ts';
import { memoryUp } from './memory-up.ts';
import { memory, memorySmall } from './memory.ts';
import { renewal } from './renewal.ts';
import { size, sizeSmall } from './size.ts';
import { store } from './store.ts';
import { upgrade, upgradeSmall } from './upgrade.ts';
import { views } from './views.ts';
import { visitors } from './visitors.ts';

export const PRODUCT_SUITES: readonly Suite[] = [
  renewal,
  store,
  erasure,
  views,
  visitors,
  firstView,
  flood,
  upgradeSmall,
  upgrade,
  personalKey,
  productionKey,
  censusKey,
  censusDaySmall,
  censusDay,
  sizeSmall,
  size,
  exportSpeed,
  memoryUp,
  memorySmall,
  memory,
];
