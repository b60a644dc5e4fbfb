import { readdirSync, readFileSync } from 'node:fs';

/** Linux reports CPU time in hundredths of a second on every architecture. */
const TICK_MS = 10;

/** Empty if the process has ended. */
function procFile(pid: number | string, name: string): string {
  try {
    return readFileSync(`/proc/${pid}/${name}`, 'utf8');
  } catch {
    return '';
  }
}

/** The fields of /proc/<pid>/stat after the command's name. */
function statOf(pid: number | string): number[] {
  const stat = procFile(pid, 'stat');
  return stat
    .slice(stat.lastIndexOf(')') + 2)
    .split(' ')
    .map(Number);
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
  return Number(/VmRSS:\s*(\d+)/.exec(procFile(pid, 'status'))?.[1] ?? 0) / 1024;
}

/** A process and all below it, each with its share of the memory that it uses: its PSS. */
export function familyMemory(pid: number): { command: string; mb: number }[] {
  const parents = readdirSync('/proc')
    .filter(Number)
    .map((one) => ({ pid: Number(one), parent: statOf(one)[1] }));
  const family = [pid];
  for (const member of family)
    family.push(...parents.filter(({ parent }) => parent === member).map((one) => one.pid));
  return family.map((member) => ({
    command: procFile(member, 'cmdline').replaceAll('\0', ' '),
    mb: Number(/^Pss:\s*(\d+)/m.exec(procFile(member, 'smaps_rollup'))?.[1] ?? 0) / 1024,
  }));
}

export async function elapsedMs(run: () => Promise<unknown>): Promise<number> {
  const start = performance.now();
  await run();
  return performance.now() - start;
}
