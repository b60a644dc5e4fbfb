export { findProgram, freePort, type Program } from '@restat/local-servers';
export { createDatabase, type TestDatabase } from './create-database.ts';
export { launchBrowser } from './launch-browser.ts';
export { temporaryFolder, type TestServer } from './restartable-server.ts';
export { startPostgres } from './start-postgres.ts';
export { startProxy, type TestProxy } from './start-proxy.ts';
export { startRedis } from './start-redis.ts';
