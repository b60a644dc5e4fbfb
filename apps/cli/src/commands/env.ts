import { FatalError, loadConfig } from '@restat/runtime';
import { askRunningUp } from '../up/control-socket.ts';
import { dataFolder } from '../up/data-folder.ts';
import { refuseUnmeantDemo } from '../up/meant-data.ts';

/** For example: `eval "$(restat env)" && psql "$DATABASE_URL"`. */
export async function printEnv(env: NodeJS.ProcessEnv): Promise<void> {
  const config = loadConfig(env);
  const folder = dataFolder(config, env);
  const running = await askRunningUp(folder);
  const settings = running?.settings;
  if (!settings) throw new FatalError(`No restat up is running on ${folder}.`);
  refuseUnmeantDemo(folder, config, running);
  for (const name of ['REDIS_URL', 'DATABASE_URL']) {
    const value = settings[name];
    if (value) console.log(`${name}='${value.replaceAll("'", `'\\''`)}'`);
  }
}
