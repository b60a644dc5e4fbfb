import { closeSync, fstatSync, openSync, renameSync, writeSync } from 'node:fs';
import { join } from 'node:path';

export function logPath(folder: string): string {
  return join(folder, 'restat.log');
}

/** Appends lines to `path`. A full file becomes `<path>.1`, in place of the one before. */
export function openLogFile(path: string, maxBytes = 50 * 2 ** 20): (line: string) => void {
  const open = (): number => openSync(path, 'a', 0o600);
  let file = open();
  let bytes = fstatSync(file).size;
  return (line) => {
    try {
      bytes += writeSync(file, `${line}\n`);
      if (bytes < maxBytes) return;
      bytes = 0;
      renameSync(path, `${path}.1`);
      const full = file;
      file = open();
      closeSync(full);
    } catch {
      // A full disk or a deleted log must not take the site down.
    }
  };
}
