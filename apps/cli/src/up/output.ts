import type { Config } from '@restat/runtime';

const LEVELS = ['debug', 'info', 'warn', 'error', 'fatal'];
const STORE_FAULT = /\] PANIC: |No space left on device|Disk quota exceeded/;

interface Entry {
  level: string;
  role?: string;
  msg?: string;
  err?: { message?: string };
}

export interface Sinks {
  file: (line: string) => void;
  terminal: (line: string) => void;
}

/** Sends a process's lines to the log file as JSON, and its warnings to the terminal as text. */
export function routeOutput(
  name: string,
  logLevel: Config['LOG_LEVEL'],
  sinks: Sinks,
): (line: string) => void {
  const reaches = (level: string, least: string): boolean =>
    LEVELS.indexOf(level) >= LEVELS.indexOf(least);
  return (line) => {
    const entry = parseEntry(line);
    if (!entry) {
      // Postgres outlives such faults, so its last words would never show them.
      if (STORE_FAULT.test(line)) sinks.terminal(plain(`${name}: ${line}`));
      return sinks.file(JSON.stringify({ level: 'info', time: Date.now(), role: name, msg: line }));
    }
    if (!reaches(entry.level, logLevel)) return;
    sinks.file(line);
    if (!reaches(entry.level, 'warn')) return;
    const text = [entry.role ?? name, entry.msg, entry.err?.message].filter(Boolean).join(': ');
    sinks.terminal(plain(text));
  };
}

/** A message can quote a visitor, who must not get to drive the terminal. */
export function plain(text: string): string {
  return text.replace(/\p{Cc}/gu, ' ');
}

function parseEntry(line: string): Entry | undefined {
  try {
    return line.startsWith('{"level":"') ? (JSON.parse(line) as Entry) : undefined;
  } catch {
    return undefined;
  }
}
