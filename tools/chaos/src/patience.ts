import { until } from '@restat/e2e';

/** Far beyond any recovery, so that running out of it means "never", not "slowly". */
export const PATIENCE_MS = 90_000;

export function eventually<T>(what: string, check: () => T | Promise<T>): Promise<NonNullable<T>> {
  return until(what, check, PATIENCE_MS);
}

export async function inTime<T>(what: string, work: Promise<T>, limitMs = PATIENCE_MS): Promise<T> {
  let timer: NodeJS.Timeout | undefined;
  const late = new Promise<never>((_, reject) => {
    timer = setTimeout(() => reject(new Error(`Gave up waiting until ${what}`)), limitMs);
  });
  return Promise.race([work, late]).finally(() => clearTimeout(timer));
}
