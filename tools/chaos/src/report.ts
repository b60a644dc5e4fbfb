import { type Ledger, type Rule, RULES, Tally } from './ledger.ts';

const SHOWN_PER_RULE = 5;

/** Printed and never asserted: a busy machine can miss them. */
const TARGETS = [
  { fault: 'kill-worker', what: 'its renewal', withinMs: 7000 },
  { fault: 'kill-scheduler', what: 'standby leads', withinMs: 10_000 },
];

export function seconds(ms: number): string {
  return (ms / 1000).toFixed(1);
}

function list(tally: Tally): string {
  return [...tally].map(([what, count]) => `${count} ${what}`).join(', ');
}

function medianAndWorst(samples: number[]): string {
  const sorted = samples.toSorted((a, b) => a - b);
  return `${seconds(sorted[sorted.length >> 1] ?? NaN)}/${seconds(sorted.at(-1) ?? NaN)}`;
}

/** `order` names the faults in the order in which to list them. */
export function formatReport(ledgers: Ledger[], order: string[]): string {
  const lines = ['', 'Recovery in seconds (median/worst), and the failures that users saw:'];
  const faults = new Map(ledgers.flatMap((ledger) => [...ledger.faults]));
  for (const name of order) {
    const fault = faults.get(name);
    if (!fault) continue;
    const times = [...fault.recoveries].map(([what, ms]) => `${what} ${medianAndWorst(ms)}`);
    lines.push(`  ${`${name} ×${fault.times}`.padEnd(26)}${times.join(', ')}`);
    if (fault.seen.size > 0) lines.push(`${' '.repeat(28)}saw ${list(fault.seen)}`);
  }

  for (const { fault, what, withinMs } of TARGETS) {
    const samples = faults.get(fault)?.recoveries.get(what);
    const verdict = samples?.every((ms) => ms <= withinMs) ? 'met' : 'missed';
    if (samples) lines.push(`Target ${verdict}: ${fault}, ${what} within ${withinMs / 1000} s`);
  }

  const endings = new Tally();
  for (const [ending, count] of ledgers.flatMap((ledger) => [...ledger.endings]))
    endings.add(ending, count);
  lines.push(
    '',
    `Accepted renewals: ${list(endings)}.`,
    ...(endings.has('lost') ? ['A wipe or failover may lose a click that nobody waits on.'] : []),
    ...ledgers.flatMap(({ notes }) => notes),
    '',
  );

  for (const [rule, promise] of Object.entries(RULES) as [Rule, string][]) {
    const broken = ledgers.flatMap(({ violations }) => violations).filter((v) => v.rule === rule);
    lines.push(broken.length > 0 ? `FAILED  ${promise} (${broken.length})` : `ok      ${promise}`);
    for (const { during, text } of broken.slice(0, SHOWN_PER_RULE))
      lines.push(`          ${during}: ${text}`);
  }
  return lines.join('\n');
}
