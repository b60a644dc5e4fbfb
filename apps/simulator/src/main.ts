import { pino } from 'pino';
import { readSettings } from './settings.ts';
import { startSimulator } from './start-simulator.ts';

/** Tells a supervisor that starting again will not help. */
const EXIT_BAD_SETUP = 78;

async function main(): Promise<void> {
  const settings = readSettings(process.env);
  const simulator = await startSimulator({
    world: settings.SIMULATOR_REPLAY ? 'empty' : 'demo',
    seed: settings.SIMULATOR_SEED,
    rps: settings.ER_API_RPS,
    host: settings.HOST,
    port: settings.PORT,
    keepCalls: false,
  });
  if (settings.SIMULATOR_REPLAY) {
    const { pages, release } = simulator.replay(settings.SIMULATOR_REPLAY);
    pages.forEach(release);
  }
  for (const signal of ['SIGTERM', 'SIGINT']) process.on(signal, () => void simulator.close());
  const log = pino({ level: settings.LOG_LEVEL }).child({ role: 'simulator' });
  log.info({ port: simulator.port }, 'ready');
}

main().catch((error: NodeJS.ErrnoException & { port?: number }) => {
  const cause =
    error.code === 'EADDRINUSE'
      ? `Port ${error.port} is already in use. Stop what is using it, or set PORT to another.`
      : error.message;
  console.error(`The simulator cannot start. ${cause}`);
  process.exit(EXIT_BAD_SETUP);
});
