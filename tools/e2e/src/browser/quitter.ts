import type { Stack } from '../stack.ts';

/** Replaces the stack's worker with one that gives up on every job, and resolves to its stop. */
export async function startQuitter(stack: Stack): Promise<() => Promise<unknown>> {
  await stack.running('worker')[0]?.stop();
  const quitter = stack.services.queue.work({
    concurrency: 1,
    onError: () => {},
    handler: () =>
      Promise.resolve({
        type: 'giveUp',
        reason: 'out of luck',
        outcome: { status: 'failed', reason: 'upstream_down' },
      }),
  });
  return () => quitter.stop(1000);
}
