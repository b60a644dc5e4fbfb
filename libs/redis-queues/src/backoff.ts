/** The pause after failed attempt number `attempt`: it doubles up to a cap, less up to half. */
export function backoffMs(attempt: number, limits: { baseMs: number; capMs: number }): number {
  const ceilingMs = Math.min(limits.capMs, limits.baseMs * 2 ** (attempt - 1));
  return Math.round(ceilingMs * (1 - Math.random() / 2));
}
