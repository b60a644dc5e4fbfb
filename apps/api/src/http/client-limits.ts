import type { IncomingMessage } from 'node:http';
import type { ProblemCode } from '@restat/contracts';
import { CACHE_PREFIX } from '@restat/db';
import type { Config } from '@restat/runtime';
import type { Redis } from 'ioredis';
import ipaddr from 'ipaddr.js';
import proxyAddress from 'proxy-addr';
import {
  type RateLimiterAbstract,
  RateLimiterMemory,
  RateLimiterRedis,
  RateLimiterRes,
} from 'rate-limiter-flexible';
import { ProblemError } from './problem.ts';

/** Who is asking. One IPv6 customer has a whole /64, so that is one client. */
export function clientOf(request: IncomingMessage, { TRUST_PROXY }: Config): string {
  return clientAt(proxyAddress(request, (_address, hop) => hop < TRUST_PROXY));
}

export function clientAt(address = ''): string {
  if (!address.includes(':') || !ipaddr.isValid(address))
    return address.replace(/:\d+$/, '').slice(0, 64);
  const ip = ipaddr.process(address);
  return ip instanceof ipaddr.IPv6
    ? `${ip.parts
        .slice(0, 4)
        .map((part) => part.toString(16))
        .join(':')}::/64`
    : ip.toString();
}

/** Each allows `times` × CLIENT_RENEWS_PER_MINUTE in `seconds`. */
const ALLOWANCES = {
  renewals: { times: 1, seconds: 60, code: 'rate_limited' },
  // Opening a game or a past leaderboard fetches it, so this follows browsing, not clicks on Renew.
  games: { times: 6, seconds: 60, code: 'rate_limited' },
  // Importing a new player's history costs some 30 calls to the game.
  imports: { times: 3, seconds: 3600, code: 'import_limited' },
  // Viewing a profile puts its player on the schedule, for some 30 periodic renewals.
  views: { times: 1, seconds: 3600, code: 'rate_limited' },
  newOverlays: { times: 1, seconds: 3600, code: 'rate_limited' },
  overlayChanges: { times: 3, seconds: 60, code: 'rate_limited' },
  exports: { times: 1, seconds: 60, code: 'rate_limited', local: true },
} as const satisfies Record<
  string,
  { times: number; seconds: number; code: ProblemCode; local?: true }
>;

export type Allowance = keyof typeof ALLOWANCES;

/**
 * Allowances for actions that spend the game's budget, or much of our own. They are
 * counted in Redis across replicas, except the `local` ones, which must work while Redis is down.
 */
export class ClientLimits {
  readonly #limiters = new Map<string, RateLimiterAbstract>();

  constructor(redis: Redis, { CLIENT_RENEWS_PER_MINUTE: perMinute }: Config) {
    if (perMinute === 0) return;
    for (const [name, allowance] of Object.entries(ALLOWANCES)) {
      const options = {
        keyPrefix: `${CACHE_PREFIX}limit:${name}`,
        points: allowance.times * perMinute,
        duration: allowance.seconds,
      };
      this.#limiters.set(
        name,
        'local' in allowance
          ? new RateLimiterMemory(options)
          : new RateLimiterRedis({ ...options, storeClient: redis }),
      );
    }
  }

  get enabled(): boolean {
    return this.#limiters.size > 0;
  }

  /** Throws a 429 if the client has used it up. */
  async spend(allowance: Allowance, client: string): Promise<void> {
    try {
      await this.#limiters.get(allowance)?.consume(client);
    } catch (refusal) {
      if (!(refusal instanceof RateLimiterRes)) throw refusal;
      throw new ProblemError(ALLOWANCES[allowance].code, {
        retryAfterSeconds: Math.max(1, Math.ceil(refusal.msBeforeNext / 1000)),
      });
    }
  }

  async refund(allowance: Allowance, client: string): Promise<void> {
    await this.#limiters.get(allowance)?.reward(client);
  }
}
