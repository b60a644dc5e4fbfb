import * as live from '@restat/live';
import { expect, it, onTestFinished, vi } from 'vitest';

const { MARK_OPENED_MS, publicIdOf } = live;

// Test files share their modules, so the mock goes into a copy.
const markOpened = vi.fn();
vi.doMock('@restat/live', () => ({ ...live, markOpened }));
const { watchOverlay } = await import('./watch-overlay.ts?mocked');
vi.doUnmock('@restat/live');

it('keeps marking an overlay as opened for as long as it is watched', async () => {
  vi.useFakeTimers();
  onTestFinished(() => vi.useRealTimers());
  const watcher = { api: { store: { db: 'db' } }, watches: { watch: () => () => {} } };
  const unwatch = watchOverlay(watcher, { token: 'token', driving: false });
  await vi.advanceTimersByTimeAsync(2.5 * MARK_OPENED_MS);
  unwatch();
  await vi.advanceTimersByTimeAsync(2 * MARK_OPENED_MS);
  expect(markOpened.mock.calls).toEqual(Array(3).fill(['db', publicIdOf('token')]));
});
