/** Runs `task` for 0 to `count - 1`, with `atOnce` of them running at a time. */
export async function inFlight(
  atOnce: number,
  count: number,
  task: (index: number) => Promise<unknown>,
): Promise<void> {
  let next = 0;
  async function keepOneRunning(): Promise<void> {
    while (next < count) await task(next++);
  }
  await Promise.all(Array.from({ length: atOnce }, keepOneRunning));
}
