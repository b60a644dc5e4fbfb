import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { Random } from '@restat/simulator';
import { temporaryFolder } from '@restat/testing';
import { audit, auditProcesses } from './audit.ts';
import { auditCensus, crowdOf, startCensus } from './census.ts';
import { Front } from './front.ts';
import { Ledger } from './ledger.ts';
import { Load } from './load.ts';
import { eventually } from './patience.ts';
import type { SitePlan } from './plan.ts';
import { startRig } from './rig.ts';
import type { Scene } from './scene.ts';
import { Streamer } from './streamer.ts';

export interface RunOptions {
  seed: number;
  short: boolean;
  onFault: (name: string, ms: number) => void;
}

/** Starts a site, puts it under load, injects the faults one after another, and audits it. */
export async function runSite(
  { faults, withSentinel }: SitePlan,
  options: RunOptions,
): Promise<Ledger> {
  const { seed, short, onFault } = options;
  const crowd = crowdOf(short ? 2 : 8);
  const rig = await startRig({
    crowd,
    seed,
    withSentinel,
    env: { MAX_BACKLOG_MB: short ? '8' : undefined },
  });
  const ledger = new Ledger();
  const random = new Random(seed);
  const front = new Front(rig.apiUrls, ledger);
  const load = new Load(rig.stack.sim, front, ledger, random.fork(), short ? 6 : 25);
  const streamers: Streamer[] = [];
  const scene: Scene = { ...rig, ledger, front, load, streamers, random, short };
  try {
    await startCensus(scene, crowd);
    streamers.push(
      ...(await Promise.all([Streamer.withChannel(scene), Streamer.withOverlay(scene)])),
    );
    for (const idle of [load, ...streamers]) idle.start();
    await eventually('the load is served', () => ledger.renewals >= 10);
    for (const fault of faults) {
      const startedAt = performance.now();
      await sleep(random.between(0, 300));
      ledger.beginFault(fault.name);
      await fault.inject({ ...scene, random: random.fork() });
      onFault(fault.name, performance.now() - startedAt);
    }
    await load.pause();
    ledger.beginAudit();
    await Promise.all(streamers.map((streamer) => streamer.end()));
    await audit(scene);
    await auditCensus(scene, crowd);
  } catch (error) {
    const { message, cause } = error as Error;
    ledger.check('behaviour', false, `The run stopped. ${message}${cause ? ` (${cause})` : ''}`);
  }
  for (const busy of [load, ...streamers]) busy.abandon();
  auditProcesses(scene);
  await rig.stop();
  if (ledger.violations.length > 0) ledger.notes.push(`Logs: ${await saveLogs(scene)}`);
  return ledger;
}

async function saveLogs({ stack }: Scene): Promise<string> {
  const folder = await temporaryFolder('chaos');
  for (const one of stack.processes)
    await writeFile(join(folder, `${one.role}-${one.pid}.log`), `${one.output()}\n`);
  return folder;
}
