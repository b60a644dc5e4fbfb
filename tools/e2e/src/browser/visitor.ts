import axe from 'axe-core';
import type { Browser, BrowserContextOptions, Locator, Page, Response } from 'playwright-core';
import { expect, onTestFinished } from 'vitest';

const PATIENCE_MS = 20_000;

export interface VisitorOptions extends BrowserContextOptions {
  width?: number;
  /** Replies that the test provokes. Chromium logs each of them as an error. */
  expectedErrors?: RegExp;
}

/** The site learns that a player is not stored, or has no renewal, from a 404. */
const NOT_STORED = /status of 404 .*\/players\/[^/]+(\/(renewal|games|summary|insights)\b.*)?$/;

/** A new visitor's tab, for one test. An error in its console fails that test. */
export async function newVisitor(browser: Browser, options: VisitorOptions): Promise<Page> {
  const { width = 1280, expectedErrors, ...contextOptions } = options;
  const context = await browser.newContext({
    locale: 'en-US',
    timezoneId: 'UTC',
    reducedMotion: 'reduce',
    viewport: { width, height: 900 },
    ...contextOptions,
  });
  context.setDefaultTimeout(PATIENCE_MS);
  const errors: string[] = [];
  context.on('weberror', (thrown) => errors.push(String(thrown.error())));
  context.on('console', (message) => {
    if (message.type() === 'error') errors.push(`${message.text()} ${message.location().url}`);
  });
  onTestFinished(async () => {
    const unexpected = errors.filter(
      (text) => !NOT_STORED.test(text) && !expectedErrors?.test(text),
    );
    await context.close();
    expect(unexpected).toEqual([]);
  });
  const page = await context.newPage();
  // Most controls do nothing until the page is hydrated, which can be after it has loaded.
  const [goto, reload] = [page.goto.bind(page), page.reload.bind(page)];
  async function hydrated(response: Response | null): Promise<Response | null> {
    if (options.javaScriptEnabled !== false && (await page.locator('#root').count()))
      await page.locator('html[data-hydrated]').waitFor({ state: 'attached' });
    return response;
  }
  page.goto = (url, until) => (until ? goto(url, until) : goto(url).then(hydrated));
  page.reload = () => reload().then(hydrated);
  return page;
}

/** Waits for all that is loading, then checks the page's width and its accessibility. */
export async function expectSoundPage(page: Page): Promise<void> {
  await expectCount(page.locator('.skeleton:visible'), 0);
  expect(
    await page.evaluate('document.documentElement.scrollWidth - innerWidth'),
  ).toBeLessThanOrEqual(0);
  if (!(await page.evaluate('"axe" in window'))) await page.evaluate(axe.source);
  const violations = await page.evaluate<axe.Result[]>(
    'axe.run({ resultTypes: ["violations"] }).then((results) => results.violations)',
  );
  const serious = violations
    .filter(({ impact }) => impact === 'serious' || impact === 'critical')
    .flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html} ${node.failureSummary}`));
  expect(serious).toEqual([]);
}

/** The names of the site, players, characters, items and seasons are whole, and large enough. */
export async function expectNamesReadable(page: Page): Promise<void> {
  const names = '.wordmark span, .player-link, .stack > b, .thing > span, .fill, .career';
  const unreadable = await page.evaluate(`[...document.querySelectorAll('${names}')]
    .filter((name) => name.checkVisibility() && !name.closest('thead'))
    .filter((name) =>
      parseFloat(getComputedStyle(name).fontSize) < 12 ||
      name.scrollWidth > name.clientWidth + 1 ||
      name.scrollHeight > name.clientHeight + 6)
    .map((name) => name.textContent)`);
  expect(unreadable).toEqual([]);
}

export function eventually<Value>(read: () => Value): ReturnType<typeof expect.poll<Value>> {
  return expect.poll(read, { timeout: PATIENCE_MS });
}

export async function expectCount(locator: Locator, count: number): Promise<void> {
  await eventually(() => locator.count()).toBe(count);
}

export async function expectText(locator: Locator, text: string | RegExp): Promise<void> {
  await eventually(() => locator.textContent()).toMatch(text);
}

export async function search(page: Page, typed: string): Promise<void> {
  const box = page.getByRole('search').getByRole('combobox');
  await box.fill(typed);
  await box.press('Enter');
}

/** The figure under a label in a strip of headline figures. */
export function tile(page: Page, label: string): Locator {
  return page
    .locator('.tiles > div', { has: page.getByText(label, { exact: true }) })
    .locator('dd');
}
