import { setTimeout as sleep } from 'node:timers/promises';

/** Resolves to the first truthy answer. A check that throws is asked again too. */
export async function until<T>(
  what: string,
  check: () => T | Promise<T>,
  timeoutMs = 25_000,
): Promise<NonNullable<T>> {
  const deadline = Date.now() + timeoutMs;
  let cause: unknown;
  for (let pauseMs = 5; Date.now() < deadline; pauseMs = Math.min(50, pauseMs * 2)) {
    try {
      const answer = await check();
      if (answer) return answer;
    } catch (error) {
      cause = error;
    }
    await sleep(pauseMs);
  }
  throw new Error(`Gave up waiting until ${what}`, { cause });
}
