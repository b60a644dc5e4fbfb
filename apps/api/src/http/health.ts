import { pingDatabase } from '@restat/db';
import type { Express } from 'express';
import type { Api } from '../api.ts';

export function mountHealth(app: Express, { store }: Api): void {
  app.get(
    '/healthz',
    (_request, response) => void response.set('Cache-Control', 'no-store').json({ status: 'ok' }),
  );

  // Names each store, as the site still serves most reads with one of them down.
  app.get('/readyz', async (_request, response) => {
    const pings = await Promise.allSettled([store.redis.ping(), pingDatabase(store.db)]);
    const [redis, postgres] = pings.map(({ status }) => status === 'fulfilled');
    const ready = redis && postgres;
    response.status(ready ? 200 : 503).set('Cache-Control', 'no-store');
    response.json({ status: ready ? 'ok' : 'degraded', redis, postgres });
  });
}
