import { PRODUCT_SUITES } from './product/suites.ts';
import { queueThroughput } from './queues/round-trip.ts';
import type { Suite } from './suite.ts';
import { tierAccuracy } from './tiers/accuracy.ts';
import { tierSpeed } from './tiers/speed.ts';

export const SUITES: readonly Suite[] = [
  queueThroughput,
  ...PRODUCT_SUITES,
  tierAccuracy,
  tierSpeed,
];
