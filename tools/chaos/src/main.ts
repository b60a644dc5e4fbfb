import { parseArgs } from 'node:util';
import { Random } from '@restat/simulator';
import type { Ledger } from './ledger.ts';
import { FAULTS, planSites, type SitePlan } from './plan.ts';
import { formatReport, seconds } from './report.ts';
import { runSite } from './run-site.ts';

const FULL_RUN = { faults: 100, renewals: 20_000 };
const NAMES = FAULTS.map(({ name }) => name);

function refuse(problem: string): never {
  console.error(`${problem}
Usage: npm run chaos -- [--short] [--seed 1] [--only fault,...] [--times N]
Faults: ${NAMES.join(', ')}`);
  process.exit(2);
}

function readOptions(): { short: boolean; seed: number; only?: string[]; times?: number } {
  const whole = (name: string, text: string): number =>
    /^[1-9]\d{0,8}$/.test(text) ? Number(text) : refuse(`--${name} takes a whole number from 1.`);
  try {
    const { values } = parseArgs({
      options: {
        short: { type: 'boolean', default: false },
        seed: { type: 'string', default: '1' },
        only: { type: 'string' },
        times: { type: 'string' },
      },
    });
    const only = values.only?.split(',').map((name) => name.trim());
    for (const name of only ?? [])
      if (!NAMES.includes(name)) refuse(`There is no fault "${name}".`);
    const times = values.times === undefined ? undefined : whole('times', values.times);
    return { short: values.short, seed: whole('seed', values.seed), only, times };
  } catch (error) {
    return refuse((error as Error).message);
  }
}

// Exiting ends the servers and roles, frozen ones too.
for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, () => process.exit(1));

const { short, seed, only, times } = readOptions();
const sites = planSites(
  (fault) => (only && !only.includes(fault.name) ? 0 : (times ?? (short ? 1 : fault.times))),
  new Random(seed),
);
const planned = sites.flatMap(({ faults }) => faults).length;
console.log(`Seed ${seed}: ${planned} faults`);

let injected = 0;
const onFault = (name: string, ms: number): void =>
  console.log(`${String(++injected).padStart(4)}  ${name} (${seconds(ms)} s)`);
const run = (site: SitePlan): Promise<Ledger> => runSite(site, { seed, short, onFault });
// A short run mostly waits for leases and timeouts. A full one measures, so its sites take turns.
const ledgers = short ? await Promise.all(sites.map(run)) : [];
if (!short) for (const site of sites) ledgers.push(await run(site));

const renewals = ledgers.reduce((sum, ledger) => sum + ledger.renewals, 0);
const tooSmall =
  !short && !only && !times && (injected < FULL_RUN.faults || renewals < FULL_RUN.renewals);
const passed = !tooSmall && ledgers.every(({ violations }) => violations.length === 0);
console.log(formatReport(ledgers, NAMES));
if (tooSmall)
  console.log(`A full run needs ${FULL_RUN.faults} faults and ${FULL_RUN.renewals} renewals.`);
console.log(
  `\n${passed ? 'Passed' : 'FAILED'}: ${injected} faults and ${renewals} renewals in ${seconds(performance.now())} s, seed ${seed}`,
);
process.exit(passed ? 0 : 1);
