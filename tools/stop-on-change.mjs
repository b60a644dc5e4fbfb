// `npm run dev` loads this into each process. It stops one when its bundle has been rebuilt, and
// `restat up` starts it again, as it does any process that stops.
import { watchFile } from 'node:fs';

const bundle = process.argv[1];
if (!bundle.endsWith('restat.mjs')) {
  watchFile(bundle, { interval: 200, persistent: false }, () => process.kill(process.pid));
}
