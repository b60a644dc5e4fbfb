import { readFileSync, rmSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { type Config, FatalError } from '@restat/runtime';
import type { RunningUp } from './control-socket.ts';
import { exists, writePrivateFile } from './data-folder.ts';

/*
 * Settings with no key mean the demo. But a command that is run in the wrong folder finds no `.env`,
 * and so has no key either. To tell the two apart, `up` notes where the demo was started.
 */

const STARTED_IN = 'demo-started-in';

export function noteStart(folder: string, { source }: Config): void {
  if (source === 'demo') writePrivateFile(join(folder, STARTED_IN), process.cwd());
  else rmSync(join(folder, STARTED_IN), { force: true });
}

/** Throws if a command would act on the demo's data while the operator may mean other data. */
export function refuseUnmeantDemo(folder: string, config: Config, running?: RunningUp): void {
  if (running?.settings?.ER_API_KEY) return;
  if (config.source === 'real') {
    if (!running) return;
    throw new FatalError(
      `ER_API_KEY is set, but the restat up on ${folder} runs the demo. Stop it first.`,
    );
  }
  const note = join(folder, STARTED_IN);
  if (config.DATABASE_URL || (exists(note) && readFileSync(note, 'utf8') === process.cwd())) return;

  const noKey = `ER_API_KEY is set neither in the environment nor in ${resolve('.env')}`;
  const fix = 'Run this in the folder that you start Restat from';
  if (exists(join(folder, 'real')))
    throw new FatalError(`${folder} holds real data, but ${noKey}. ${fix}.`);
  if (!config.DATA_DIR && exists(join(folder, 'demo'))) {
    throw new FatalError(
      `${noKey}, so this would act on the demo. ${fix}. If you do mean the demo, set DATA_DIR to ${folder}`,
    );
  }
}
