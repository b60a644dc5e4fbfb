import { once } from 'node:events';
import { createServer, request } from 'node:http';
import type { AddressInfo } from 'node:net';
import { buffer } from 'node:stream/consumers';
import { gunzipSync, gzipSync } from 'node:zlib';
import { CARRIED_ID } from '@restat/contracts';
import { launchBrowser } from '@restat/testing';
import { atMost, interleave, medianOf, type Sample, type Suite } from '../suite.ts';
import { onProduct } from './product.ts';

type Browser = Awaited<ReturnType<typeof launchBrowser>>;

/** Lighthouse's mobile profile, as it applies it through DevTools. */
const SLOW_4G = {
  offline: false,
  latency: 562.5,
  downloadThroughput: (1474.56 * 1024) / 8,
  uploadThroughput: (675 * 1024) / 8,
};
const CPU_SLOWDOWN = 4;
const PHONE = { viewport: { width: 390, height: 844 }, isMobile: true, locale: 'en-US' };

/** The replies, and the links that fetch a language's texts and names beside the script. */
const SENT_ALONG = new RegExp(
  `<script[^>]*id="${CARRIED_ID}">.*?</script>|<link [^>]*"/(api/catalog|assets/en-)[^>]*>`,
  'gs',
);

/** Notes when the frame that has the first game in it has been drawn. */
const WATCH_FOR_GAMES = `window.gamesShown = new Promise((resolve) => {
  new MutationObserver((_, observer) => {
    if (!document.querySelector('.game-row')) return;
    observer.disconnect();
    requestAnimationFrame(() => setTimeout(() => resolve(performance.now())));
  }).observe(document, { childList: true, subtree: true });
})`;

const BYTES_FETCHED = `performance.getEntries().reduce((sum, entry) => sum + (entry.transferSize ?? 0), 0)`;

/** Both subjects go through one of these, so that its cost falls on both. */
async function startRelay(
  site: string,
  editPage: (html: string) => string,
): Promise<{ url: string; close: () => void }> {
  const server = createServer(({ url = '', headers }, response) => {
    const isPage = url.startsWith('/players/');
    const sent = isPage ? { ...headers, 'accept-encoding': 'gzip' } : headers;
    request(site + url, { headers: sent }, (reply) => {
      response.writeHead(reply.statusCode!, reply.headers);
      if (!isPage) return void reply.pipe(response);
      void buffer(reply).then((page) => response.end(gzipSync(editPage(String(gunzipSync(page))))));
    }).end();
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const { port } = server.address() as AddressInfo;
  return { url: `http://127.0.0.1:${port}`, close: () => server.close().closeAllConnections() };
}

async function timeVisits(browser: Browser, url: string): Promise<Sample> {
  const context = await browser.newContext(PHONE);
  await context.addInitScript(WATCH_FOR_GAMES);
  async function visit(who: string): Promise<Sample> {
    const page = await context.newPage();
    const devTools = await context.newCDPSession(page);
    await devTools.send('Network.enable');
    await devTools.send('Network.emulateNetworkConditions', SLOW_4G);
    await devTools.send('Emulation.setCPUThrottlingRate', { rate: CPU_SLOWDOWN });
    await page.goto(url, { waitUntil: 'commit' });
    const shownMs = await page.evaluate<number>('gamesShown');
    const bytes = await page.evaluate<number>(BYTES_FETCHED);
    await page.close();
    return { [`${who} visitor ms`]: shownMs, [`${who} KB`]: bytes / 1000 };
  }
  const sample = { ...(await visit('new')), ...(await visit('returning')) };
  await context.close();
  return sample;
}

export const firstView: Suite = {
  name: 'first-view',
  description:
    "from opening a profile's link to its games, on Slow 4G with a processor four times slower",
  run: ({ rounds }) =>
    onProduct({}, async (product) => {
      product.sim.addPlayer('Linked', { games: 300, rp: 5000 });
      await product.services.queue.push('catalog', { lane: 'click' });
      await product.click('Linked');
      await product.flushed();
      const browser = await launchBrowser();
      const relays = {
        'with its data': await startRelay(product.url, (html) => html),
        without: await startRelay(product.url, (html) => html.replace(SENT_ALONG, '')),
      };
      try {
        const figures = await interleave(['with its data', 'without'], rounds, (subject) =>
          timeVisits(browser, `${relays[subject].url}/players/Linked`),
        );
        const targets = ['new', 'returning'].map((who) => {
          const ms = (subject: string): number => medianOf(figures, subject, `${who} visitor ms`);
          const claim = `% of the time without, for a ${who} visitor`;
          return atMost(50, claim, (100 * ms('with its data')) / ms('without'));
        });
        return { figures, targets };
      } finally {
        await browser.close();
        for (const relay of Object.values(relays)) relay.close();
      }
    }),
};
