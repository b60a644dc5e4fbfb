import type { EternalReturn } from '@restat/eternal-return';
import type { Job } from '@restat/redis-queues';
import type { Lane, Services } from './services.ts';

/** What a running job has at hand. Every call through `api` spends the budget. */
export interface Work extends Services {
  job: Job<Lane>;
  api: EternalReturn;
}
