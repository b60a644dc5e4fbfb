import { findProgram } from '@restat/local-servers';
import type { Browser } from 'playwright-core';

/** Headless Chromium that makes no requests of its own. */
export async function launchBrowser(): Promise<Browser> {
  // Loaded on demand: it takes longer than most test files do.
  const { chromium } = await import('playwright-core');
  const { path, env } = await findProgram('chromium');
  return chromium.launch({
    executablePath: path,
    env,
    args: [
      '--disable-gpu',
      '--disable-quic',
      '--no-first-run',
      '--disable-background-networking',
      '--disable-component-update',
      '--disable-sync',
    ],
  });
}
