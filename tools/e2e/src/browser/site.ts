import type { PlayerOptions, SimPlayer, Simulator } from '@restat/simulator';
import { launchBrowser } from '@restat/testing';
import type { Browser, Page } from 'playwright-core';
import { afterAll, beforeAll, expect } from 'vitest';
import type { Stack, StackOptions } from '../stack.ts';
import { sharedStack } from '../test-stack.ts';
import { newVisitor, type VisitorOptions } from './visitor.ts';

interface SiteOptions extends StackOptions {
  /** Scripts the simulator before the site fetches its names and its leaderboard. */
  prepare?: (sim: Simulator) => void;
}

export interface BrowsedSite {
  stack: Stack;
  /** Opens a path as a new visitor. */
  visit: (path: string, options?: VisitorOptions) => Promise<Page>;
  /** Renews a player from outside the browser. */
  renew: (nickname: string) => Promise<void>;
  /** Adds a player to the game, and renews them. */
  addStored: (nickname: string, options?: PlayerOptions) => Promise<SimPlayer>;
}

/** A stack and a browser for all tests of a file. */
export function sharedSite({ prepare, ...options }: SiteOptions = {}): BrowsedSite {
  const stack = sharedStack(options);
  let browser: Browser;

  beforeAll(async () => {
    prepare?.(stack.sim);
    browser = await launchBrowser();
    for (const job of ['catalog', 'leaderboard']) {
      await stack.services.queue.push(job, { lane: 'click' });
      await stack.idle();
    }
  });
  afterAll(() => browser.close());

  async function renew(nickname: string): Promise<void> {
    expect((await stack.site.renew(nickname)).body).toMatchObject({ status: 'renewed' });
  }

  return {
    stack,
    renew,
    async visit(path, visitorOptions = {}) {
      const page = await newVisitor(browser, visitorOptions);
      await page.goto(stack.url + path);
      return page;
    },
    async addStored(nickname, playerOptions) {
      const player = stack.sim.addPlayer(nickname, playerOptions);
      await renew(nickname);
      return player;
    },
  };
}
