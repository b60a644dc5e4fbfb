import { createInterface } from 'node:readline';
import { cleanNickname, type ErasurePreview, nicknameFault, PROBLEMS } from '@restat/contracts';
import {
  AmbiguousNickname,
  describeErasure,
  erase as erasePerson,
  finishScrubbing,
  liftBar,
} from '@restat/erasure';
import { type Config, FatalError } from '@restat/runtime';
import { withServices } from '../connect.ts';

export async function erase(
  config: Config,
  typed: string,
  { yes = false, dryRun = false }: { yes?: boolean; dryRun?: boolean },
): Promise<void> {
  const nickname = readNickname(typed);
  await withServices(config, async (services) => {
    const preview = await describeErasure(services, nickname);
    const found = preview.erases.length > 0;
    console.log(previewText(preview));
    if (dryRun) return;
    const question = found ? 'Erase? This cannot be undone.' : 'Bar the name all the same?';
    if (!yes && process.stdin.isTTY && !(await agrees(question))) {
      console.log('Nothing was changed.');
      process.exitCode = 1;
      return;
    }
    await erasePerson(services, nickname);
    if (found)
      console.log(
        'They are hidden. Scrubbing their matches; if you stop this, the scheduler goes on with it.',
      );
    await finishScrubbing(services);
    console.log(
      `${found ? `Erased ${nickname}.` : 'Nobody was erased.'} The name is barred; restat unbar lifts that.`,
    );
  }).catch((error: unknown) => {
    throw error instanceof AmbiguousNickname ? new FatalError(error.message) : error;
  });
}

export async function unbar(config: Config, typed: string): Promise<void> {
  const nickname = readNickname(typed);
  if (!(await withServices(config, (services) => liftBar(services, nickname))))
    throw new FatalError(`${nickname} is not barred.`);
  console.log(`${nickname} can be looked up again.`);
}

function readNickname(typed: string): string {
  const nickname = cleanNickname(typed);
  const fault = nicknameFault(nickname);
  if (fault) throw new FatalError(`${PROBLEMS[fault].title}.`);
  return nickname;
}

function previewText({ nickname, erases, barred }: ErasurePreview): string {
  if (erases.length > 0) return ['To be erased:', ...erases].join('\n  ');
  return barred
    ? `${nickname} is barred already.`
    : `Nothing is stored about ${nickname}. Check the spelling.`;
}

async function agrees(question: string): Promise<boolean> {
  // Not standard output, which a script may have redirected.
  process.stderr.write(`${question} [y/N] `);
  const lines = createInterface({ input: process.stdin });
  const answer = await lines[Symbol.asyncIterator]().next();
  lines.close();
  return !answer.done && /^\s*y(es)?\s*$/i.test(answer.value);
}
