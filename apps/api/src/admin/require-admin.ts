import type { Config } from '@restat/runtime';
import type { RequestHandler } from 'express';
import { RateLimiterMemory } from 'rate-limiter-flexible';
import { clientOf } from '../http/client-limits.ts';
import { ProblemError } from '../http/problem.ts';
import { matchesSecret } from '../http/secret.ts';

const WRONG_TOKENS_PER_MINUTE = 30;

export function requireAdmin(config: Config): RequestHandler {
  // In memory: the console is most needed when Redis is down.
  const wrongTokens = new RateLimiterMemory({ points: WRONG_TOKENS_PER_MINUTE, duration: 60 });
  return async (request, _response, next) => {
    if (!config.ADMIN_TOKEN)
      throw new ProblemError('not_found', {
        detail: 'Set ADMIN_TOKEN to turn the admin routes on',
      });
    const client = clientOf(request, config);
    if ((await wrongTokens.get(client))?.remainingPoints === 0)
      throw new ProblemError('rate_limited', { retryAfterSeconds: 60 });
    const [, token = ''] = /^Bearer\s+(\S+)\s*$/i.exec(request.headers.authorization ?? '') ?? [];
    if (matchesSecret(token, config.ADMIN_TOKEN)) return next();
    if (token && config.CLIENT_RENEWS_PER_MINUTE > 0) await wrongTokens.penalty(client);
    throw new ProblemError('unauthorized');
  };
}
