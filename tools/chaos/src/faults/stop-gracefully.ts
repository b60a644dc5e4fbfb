import type { RoleProcess } from '@restat/e2e';
import { recover, type Scene } from '../scene.ts';

/** SIGTERM under load: the process exits cleanly, and no request fails meanwhile. */
export async function stopGracefully(scene: Scene, victim: RoleProcess): Promise<void> {
  const { ledger } = scene;
  const before = ledger.seen();
  const [code] = await Promise.all([
    scene.replace(victim, 'SIGTERM'),
    ledger.measure('exit', victim.exitCode),
    recover(scene),
  ]);
  await scene.load.caughtUp();
  ledger.check('behaviour', code === 0, `the ${victim.role} exited with ${code} on SIGTERM`);
  for (const [what, count] of ledger.seen()) {
    const failed = count - (before.get(what) ?? 0);
    ledger.check(
      'behaviour',
      failed === 0 || what === 'possiblyBehind',
      `SIGTERM of the ${victim.role} failed ${failed} requests: ${what}`,
    );
  }
}
