import { PRODUCT_SUITES } from './product/suites.ts';
import { blocking } from './queues/blocking.ts';
import { budget } from './queues/budget.ts';
import { idle } from './queues/idle.ts';
import { queueThroughput } from './queues/round-trip.ts';
import type { Suite } from './suite.ts';
import { tierAccuracy } from './tiers/accuracy.ts';
import { tierSpeed } from './tiers/speed.ts';

export const SUITES: readonly Suite[] = [
  queueThroughput,
  budget,
  blocking,
  idle,
  ...PRODUCT_SUITES,
  tierAccuracy,
  tierSpeed,
];
