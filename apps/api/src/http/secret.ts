import { timingSafeEqual } from 'node:crypto';
import { sha256 } from '@restat/db';

/** Nothing matches a secret that is not set. */
export function matchesSecret(given: string, secret: string | undefined): boolean {
  return (
    secret !== undefined && timingSafeEqual(Buffer.from(sha256(given)), Buffer.from(sha256(secret)))
  );
}
