import type { IncomingMessage } from 'node:http';
import type { Config } from '@restat/runtime';
import type { RequestHandler } from 'express';
import { ProblemError } from './problem.ts';

/**
 * Whether a browser sent this for another site's page, which must not spend its visitors'
 * allowances. Sec-Fetch-Site is missing on plain HTTP and on WebSockets; scripts send neither header.
 */
export function isFromForeignPage(
  { headers }: IncomingMessage,
  { PUBLIC_URL, TRUST_PROXY }: Config,
): boolean {
  if (headers['sec-fetch-site']) return headers['sec-fetch-site'] === 'cross-site';
  if (!headers.origin) return false;
  const forwarded = TRUST_PROXY > 0 ? String(headers['x-forwarded-host'] ?? '').split(',')[0] : '';
  // Proxies often drop the port from Host.
  const own = [PUBLIC_URL ?? '', `http://${headers.host}`, `http://${forwarded}`].map(
    (url) => URL.parse(url)?.hostname,
  );
  return !own.includes(URL.parse(headers.origin)?.hostname ?? '');
}

export function refuseForeignPages(config: Config): RequestHandler {
  return (request, _response, next) => {
    if (!isFromForeignPage(request, config)) return next();
    throw new ProblemError('invalid_request', {
      detail:
        'Pages of other sites cannot make changes. If this is the site itself, set PUBLIC_URL.',
    });
  };
}
