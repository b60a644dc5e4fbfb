import { cleanNickname, nicknameFault, PROBLEMS } from '@restat/contracts';
import { createRenewals, erase as erasePerson } from '@restat/renewals';
import { type Config, FatalError } from '@restat/runtime';
import { AmbiguousNickname } from '@restat/store';
import { withStore } from '../connect.ts';

export async function erase(config: Config, typed: string): Promise<void> {
  const nickname = cleanNickname(typed);
  const fault = nicknameFault(nickname);
  if (fault) throw new FatalError(`${PROBLEMS[fault].title}.`);
  const stored = await withStore(config, (store) =>
    erasePerson(createRenewals(store, config), nickname),
  ).catch((error: unknown) => {
    throw error instanceof AmbiguousNickname ? new FatalError(error.message) : error;
  });
  console.log(
    stored
      ? `Erased ${nickname} and their games. They will not be stored again.`
      : `No stored player is called ${nickname}. The name is off game pages and the leaderboard, and will not be stored.`,
  );
}
