import { readdirSync, readFileSync } from 'node:fs';

/** Linux reports CPU time in hundredths of a second on every architecture. */
const TICK_MS = 10;

/** The fields of /proc/<pid>/stat after the command's name, or none if the process has ended. */
function statOf(pid: number | string): number[] {
  try {
    const stat = readFileSync(`/proc/${pid}/stat`, 'utf8');
    return stat
      .slice(stat.lastIndexOf(')') + 2)
      .split(' ')
      .map(Number);
  } catch {
    return [];
  }
}

function ticksOf(stat: number[]): number {
  return stat.slice(11, 15).reduce((sum, ticks) => sum + ticks, 0);
}

/** User and system time of all of a process's threads, and of its children that have ended. */
export function cpuMs(pid: number): number {
  return ticksOf(statOf(pid)) * TICK_MS;
}

/** The same with its running children, as Postgres needs. */
export function familyCpuMs(pid: number): number {
  const children = readdirSync('/proc')
    .filter(Number)
    .map(statOf)
    .filter(([, parent]) => parent === pid);
  return children.reduce((sum, stat) => sum + ticksOf(stat) * TICK_MS, cpuMs(pid));
}

export function residentMb(pid: number): number {
  const [, kilobytes] = /VmRSS:\s*(\d+)/.exec(readFileSync(`/proc/${pid}/status`, 'utf8')) ?? [];
  return Number(kilobytes) / 1024;
}

export async function elapsedMs(run: () => Promise<unknown>): Promise<number> {
  const start = performance.now();
  await run();
  return performance.now() - start;
}
