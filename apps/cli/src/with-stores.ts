import { join } from 'node:path';
import { FatalError, loadConfig, type Config } from '@restat/runtime';
import { withoutBlanks } from './read-settings.ts';
import { askRunningUp } from './up/control-socket.ts';
import { dataFolder, exists } from './up/data-folder.ts';
import { refuseUnmeantDemo } from './up/meant-data.ts';
import { startPrivateStores } from './up/private-stores.ts';
import { runSupervised } from './up/supervisor.ts';

/**
 * Runs a maintenance command on the stores that the settings name, or else on those of `up`.
 * If `up` is stopped, its stores run for the length of the command; `create` makes them if need be.
 */
export async function withStores(
  env: NodeJS.ProcessEnv,
  command: (config: Config) => Promise<void>,
  { create = false } = {},
): Promise<void> {
  const config = loadConfig(env);
  if (config.REDIS_URL && config.DATABASE_URL) return command(config);

  const folder = dataFolder(config, env);
  const running = await askRunningUp(folder);
  if (running && !running.settings)
    throw new FatalError('Restat is still starting. Try again in a moment.');
  refuseUnmeantDemo(folder, config, running);
  if (running) {
    // Its key comes with its stores, so that real data is found from any folder.
    const own = { REDIS_URL: config.REDIS_URL, DATABASE_URL: config.DATABASE_URL };
    return command(loadConfig({ ...env, ...running.settings, ...withoutBlanks(own) }));
  }
  if (!create && !exists(join(folder, config.source))) {
    if (config.REDIS_URL || config.DATABASE_URL) return command(config);
    throw new FatalError(
      `${folder} holds no ${config.source} data. Run this in the folder that you start Restat from, or run restat up first.`,
    );
  }
  await runSupervised(folder, config, async (supervisor) => {
    supervisor.say(`Restat is not running: starting the ${config.source} stores in ${folder}`);
    const stores = await startPrivateStores(supervisor, config, env);
    await command(loadConfig({ ...env, ...stores, DATA_DIR: folder }));
  });
}
