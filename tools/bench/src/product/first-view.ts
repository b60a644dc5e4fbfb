import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { gzipSync } from 'node:zlib';
import { launchBrowser } from '@restat/testing';
import {
  atMost,
  figuresOf,
  type Findings,
  interleave,
  medianOf,
  type Sample,
  type Suite,
} from '../suite.ts';
import { onProduct } from './product.ts';
import { fillPublicPages, type PublicPage } from './public-pages.ts';

type Browser = Awaited<ReturnType<typeof launchBrowser>>;

/** Lighthouse's mobile profile, as it applies it through DevTools. */
const SLOW_4G = {
  offline: false,
  latency: 562.5,
  downloadThroughput: (1474.56 * 1024) / 8,
  uploadThroughput: (675 * 1024) / 8,
};
const CPU_SLOWDOWN = 4;
/** The emulated network sets most of the time, so rounds differ little, and each is slow. */
const MAX_ROUNDS = 3;

/** The server cannot know this zone or theme on a first visit, and its days are far from UTC's. */
const PHONE = {
  viewport: { width: 390, height: 844 },
  isMobile: true,
  locale: 'en-US',
  timezoneId: 'Pacific/Auckland',
  colorScheme: 'dark',
} as const;

/** Notes when the first frame that has the content in it has been drawn. */
function watchFor(content: string): string {
  return `window.shown = new Promise((resolve) => {
    const look = () => {
      if (document.querySelector('${content}')) setTimeout(() => resolve(performance.now()));
      else requestAnimationFrame(look);
    };
    requestAnimationFrame(look);
  })`;
}

const LAYOUT_SHIFT = `(() => {
  const observer = new PerformanceObserver(() => {});
  observer.observe({ type: 'layout-shift', buffered: true });
  return observer.takeRecords().reduce((sum, { value }) => sum + value, 0);
})()`;

/** The document as it ends up in a browser, with its styles inline and nothing more to fetch. */
async function finishedPage(browser: Browser, url: string): Promise<Buffer> {
  const page = await browser.newPage(PHONE);
  await page.goto(url, { waitUntil: 'networkidle' });
  await page.evaluate(`document.querySelectorAll('script, link').forEach((tag) => tag.remove())`);
  return gzipSync(await page.content().finally(() => page.close()));
}

/** As a new visitor. Layout shift is counted until script and fonts have all come. */
async function visit(
  browser: Browser,
  url: string,
  content: string,
  settle: boolean,
): Promise<Sample> {
  const page = await browser.newPage(PHONE);
  await page.addInitScript(watchFor(content));
  const devTools = await page.context().newCDPSession(page);
  await devTools.send('Network.enable');
  await devTools.send('Network.emulateNetworkConditions', SLOW_4G);
  await devTools.send('Emulation.setCPUThrottlingRate', { rate: CPU_SLOWDOWN });
  await page.goto(url, { waitUntil: 'commit' });
  const sample: Sample = { 'painted ms': await page.evaluate<number>('shown') };
  if (settle) {
    await page.locator('html[data-hydrated]').waitFor({ state: 'attached' });
    sample['hydrated ms'] = await page.evaluate<number>('performance.now()');
    await page.waitForLoadState('networkidle');
    sample['layout shift'] = await page.evaluate<number>(LAYOUT_SHIFT);
  }
  await page.close();
  return sample;
}

async function compare(
  browser: Browser,
  site: string,
  page: PublicPage,
  rounds: number,
): Promise<Findings> {
  const { name, path, content } = page;
  const file = await finishedPage(browser, site + path);
  const server = createServer((_request, response) => {
    response.writeHead(200, { 'Content-Type': 'text/html', 'Content-Encoding': 'gzip' }).end(file);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const still = `${name}, as a file`;
  const urls = {
    [name]: site + path,
    [still]: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
  };
  try {
    const figures = await interleave([name, still], rounds, (subject) =>
      visit(browser, urls[subject]!, content, false),
    );
    const settled = await visit(browser, site + path, content, true);
    const ms = (subject: string): number => medianOf(figures, subject, 'painted ms');
    return {
      figures: [...figures, ...figuresOf(name, [{ 'hydrated ms': settled['hydrated ms']! }])],
      targets: [
        atMost(1.3, `times the file's time, for the ${name}`, ms(name) / ms(still)),
        atMost(0.05, `layout shift of the ${name}`, settled['layout shift']!),
      ],
    };
  } finally {
    server.close().closeAllConnections();
  }
}

export const firstView: Suite = {
  name: 'first-view',
  description:
    'each public page against its finished self as one file, on Slow 4G with a processor four times slower',
  run: ({ rounds }) =>
    onProduct({}, async (product) => {
      const pages = await fillPublicPages(product);
      const browser = await launchBrowser();
      const findings: Findings = { figures: [], targets: [] };
      try {
        for (const page of pages) {
          const { figures, targets } = await compare(
            browser,
            product.url,
            page,
            Math.min(rounds, MAX_ROUNDS),
          );
          findings.figures.push(...figures);
          findings.targets.push(...targets);
        }
        return findings;
      } finally {
        await browser.close();
      }
    }),
};
