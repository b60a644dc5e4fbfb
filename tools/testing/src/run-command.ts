import { spawn, type SpawnOptions } from 'node:child_process';
import { EventEmitter, once } from 'node:events';

export interface RunningCommand {
  pid: number;
  /** Standard output and error, so far. */
  output(): string;
  /** Resolves when the output matches, and rejects if the command ends first. */
  printed(pattern: RegExp): Promise<RegExpExecArray>;
  exitCode: Promise<number | null>;
  /** Signals its process group, as a terminal does, and waits for its end. */
  end(signal?: NodeJS.Signals): Promise<number | null>;
}

/** Runs a command as a person would, in a process group of its own. */
export function runCommand([path, ...args]: string[], options: SpawnOptions): RunningCommand {
  const child = spawn(path!, args, {
    ...options,
    stdio: ['ignore', 'pipe', 'pipe'],
    detached: true,
  });
  const changes = new EventEmitter();
  let output = '';
  let ended = false;
  for (const stream of [child.stdout, child.stderr]) {
    stream.setEncoding('utf8').on('data', (text: string) => {
      output += text;
      changes.emit('change');
    });
  }
  const exitCode = once(child, 'close').then(([code]) => {
    ended = true;
    changes.emit('change');
    return code as number | null;
  });
  return {
    pid: child.pid!,
    output: () => output,
    exitCode,
    async printed(pattern) {
      for (;;) {
        const match = pattern.exec(output);
        if (match) return match;
        if (ended) throw new Error(`It ended without printing ${pattern}:\n${output}`);
        await once(changes, 'change');
      }
    },
    end(signal = 'SIGINT') {
      if (child.exitCode === null && !child.signalCode) process.kill(-child.pid!, signal);
      return exitCode;
    },
  };
}
