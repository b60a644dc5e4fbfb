import { createServer } from 'node:http';
import { freePort } from '@restat/local-servers';
import { listen, loadConfig, lowDiskWarning, readDisk, type Config } from '@restat/runtime';
import { withRedis } from '../connect.ts';
import { withoutBlanks } from '../read-settings.ts';
import { dataFolder, keptAdminToken } from '../up/data-folder.ts';
import { keepReserve } from '../up/disk-reserve.ts';
import { noteStart } from '../up/meant-data.ts';
import { startPrivateStores } from '../up/private-stores.ts';
import { startRoles } from '../up/start-roles.ts';
import { runSupervised } from '../up/supervisor.ts';
import { welcome } from '../up/welcome.ts';
import { DEMO_NICKNAMES } from '@restat/simulator/demo-nicknames';
import { migrate } from './migrate.ts';

const DEMO_DEFAULTS = {
  ER_API_RPS: '50',
  CENSUS_MAX_GB: '0.25',
  TRACK_TOP_PLAYERS: '24',
  FEATURED_PLAYERS: DEMO_NICKNAMES.join(),
};

/** Runs the stores and every role until a signal, or a fault that a restart cannot fix. */
export async function up(env: NodeJS.ProcessEnv, options: { storesOnly?: boolean }): Promise<void> {
  const given = loadConfig(env);
  const folder = dataFolder(given, env);
  await runSupervised(folder, given, async (supervisor) => {
    if (!options.storesOnly) await checkPort(given);
    const settings = {
      ...(given.source === 'demo' && DEMO_DEFAULTS),
      ...withoutBlanks(env),
      ...(await startPrivateStores(supervisor, given, env)),
      DATA_DIR: folder,
      // Chosen once, so that the address outlives a restart of the API.
      PORT: String(given.PORT || (await freePort())),
      ADMIN_TOKEN: given.ADMIN_TOKEN ?? keptAdminToken(folder),
      ...(given.source === 'demo' && { ER_API_URL: `http://127.0.0.1:${await freePort()}` }),
    };
    const config = loadConfig(settings);
    noteStart(folder, config);
    supervisor.share(settings);
    if (!given.DATABASE_URL) await keepReserve(folder);

    if (options.storesOnly) {
      supervisor.say('The stores are running; restat env prints their URLs. Ctrl-C stops them.');
    } else {
      // A role would wait for ever on a Redis that refuses it.
      await withRedis(config, () => migrate(config));
      await startRoles(supervisor, config, settings);
      supervisor.say(welcome(config, { folder, tokenIsOurs: !given.ADMIN_TOKEN }));
    }
    const disk = await readDisk(config);
    if (disk?.low) supervisor.say(lowDiskWarning(disk));
    await supervisor.interrupted;
  });
}

/** Reports a busy port before the stores have been started for nothing. */
async function checkPort({ HOST, PORT }: Config): Promise<void> {
  const server = createServer();
  await listen(server, HOST, PORT, 'PORT');
  await new Promise((resolve) => server.close(resolve));
}
