import { UpstreamError } from '@restat/eternal-return';
import { outageOf, PROBE_ID } from './verdict.ts';
import type { Work } from './work.ts';

/** "Not found" is an answer too. */
const ANY_NICKNAME = 'Restat';

/** Asks the game anything, for the verdict's sake. Two routes, so that a broken one cannot halt the site. */
export async function probe({ api, verdict, job }: Work): Promise<void> {
  const { doubtful, outage } = await verdict.read();
  if (!doubtful || (outage && job.id !== PROBE_ID) || !(await verdict.claimProbe())) return;
  const calls = await Promise.allSettled([api.seasons(), api.lookUp(ANY_NICKNAME)]);
  const faults = calls.flatMap((call) =>
    call.status === 'rejected' ? [call.reason as unknown] : [],
  );
  for (const fault of faults)
    if (!(fault instanceof UpstreamError) || fault.fault === 'throttled') throw fault;
  if (faults.length === calls.length && (await verdict.read()).doubtful)
    await verdict.confirm(outageOf(faults[0] as UpstreamError));
}
