import { cleanNickname, nicknameFault } from '@restat/contracts';
import type { Config } from '@restat/runtime';
import type { Request } from 'express';
import { ProblemError } from './problem.ts';

export function readNickname(typed = ''): string {
  const nickname = cleanNickname(typed);
  const fault = nicknameFault(nickname);
  if (fault) throw new ProblemError(fault);
  return nickname;
}

export function readId(text = ''): number {
  if (/^\d{1,15}$/.test(text)) return Number(text);
  throw new ProblemError('invalid_request', {
    detail: 'The id must be a whole number of up to 15 digits',
  });
}

/** For links that leave the site, such as into OBS. */
export function siteOrigin(request: Request, config: Config): string {
  return config.PUBLIC_URL ?? `${request.protocol}://${request.host}`;
}
