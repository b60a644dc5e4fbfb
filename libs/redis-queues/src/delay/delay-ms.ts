/** Due times are microseconds in a double, which is exact for some two centuries more. */
const MAX_DELAY_MS = 100 * 365 * 86_400_000;

/** Checks a delay before it joins a batch, where a bad one would fail its neighbours too. */
export function wholeDelayMs(delayMs: number): number {
  if (!(delayMs <= MAX_DELAY_MS)) {
    throw new RangeError(`A delay must be a number of ms up to 100 years, not ${delayMs}`);
  }
  return Math.ceil(Math.max(0, delayMs));
}
