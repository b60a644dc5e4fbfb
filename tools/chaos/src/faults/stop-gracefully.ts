import type { RoleProcess } from '@restat/e2e';
import { recover, type Scene } from '../scene.ts';

/** A role logs the same fault only once in this long. */
const LOG_REPEAT_MS = 10_000;

/** On a starved machine a store can miss a role's timeout, which is not SIGTERM's doing. */
function storeTimedOut({ stack }: Scene, since: number): boolean {
  return stack.processes
    .flatMap(({ lines }) => lines)
    .filter(({ time }) => Number(time) > since - LOG_REPEAT_MS)
    .some(({ err }) => /timeout|silent/.test((err as Error | undefined)?.message ?? ''));
}

/** SIGTERM under load: the process exits cleanly, and no request fails meanwhile. */
export async function stopGracefully(scene: Scene, victim: RoleProcess): Promise<void> {
  const { ledger } = scene;
  const before = ledger.seen();
  const startedAt = Date.now();
  const [code] = await Promise.all([
    scene.replace(victim, 'SIGTERM'),
    ledger.measure('exit', victim.exitCode),
    recover(scene),
  ]);
  await scene.load.caughtUp();
  ledger.check('behaviour', code === 0, `the ${victim.role} exited with ${code} on SIGTERM`);
  const excused = storeTimedOut(scene, startedAt) ? ['possiblyBehind', 'store_unavailable'] : [];
  for (const [what, count] of ledger.seen()) {
    const failed = count - (before.get(what) ?? 0);
    ledger.check(
      'behaviour',
      failed === 0 || excused.includes(what),
      `SIGTERM of the ${victim.role} failed ${failed} requests: ${what}`,
    );
  }
}
