import fc from 'fast-check';
import { afterEach, beforeEach, expect, it, vi } from 'vitest';
import { FairQueue, MAX_HOLD_MS, MAX_WAITING_PER_CLIENT } from './fair-queue.ts';

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

function queueWith(limits) {
  const queue = new FairQueue({ atOnce: 3, atOncePerClient: 2, maxWaitMs: 200, ...limits });
  const [started, refused] = [[], []];
  function add(client) {
    const request = {
      client,
      start: () => started.push(request),
      refuse: (ownFault) => refused.push({ client, ownFault }),
    };
    queue.add(request);
    return request;
  }
  return {
    queue,
    add,
    started,
    refused,
    order: () => started.map(({ client }) => client).join(''),
  };
}

it("starts another client's request at once, however many one has sent", () => {
  const { add, order } = queueWith();
  [...'aaaaaaaab'].forEach(add);
  expect(order()).toBe('aab');
});

it('serves waiting clients in rotation', () => {
  const { queue, add, started, order } = queueWith({ atOnce: 1 });
  [...'aaaabbc'].forEach(add);
  for (const request of started) queue.remove(request);
  expect(order()).toBe('aabcaba');
});

it('refuses what waited too long, and says whose fault that was', () => {
  const { add, refused } = queueWith();
  [...'aaabc'].forEach(add);
  vi.advanceTimersByTime(250);
  expect(refused).toEqual([
    { client: 'a', ownFault: true },
    { client: 'c', ownFault: false },
  ]);
});

it("refuses at once what a client sends past the length of its line, and nobody else's", () => {
  const { add, refused, order } = queueWith();
  [...'a'.repeat(MAX_WAITING_PER_CLIENT + 3), 'b'].forEach(add);
  expect(refused).toEqual([{ client: 'a', ownFault: true }]);
  expect(order()).toBe('aab');
});

it('is not blocked by requests that never end', () => {
  const { add, order } = queueWith({ maxWaitMs: 1000 });
  [...'abcd'].forEach(add);
  vi.advanceTimersByTime(MAX_HOLD_MS + 50);
  expect(order()).toBe('abcd');
});

it('keeps within its limits, leaves no room unused, and starts no request twice', () => {
  const steps = fc.array(fc.oneof(fc.constantFrom('a', 'b', 'c'), fc.nat()), { size: 'medium' });
  fc.assert(
    fc.property(steps, (all) => {
      const { queue, add, started } = queueWith();
      const open = [];
      for (const step of all) {
        if (typeof step === 'string') open.push(add(step));
        else open.splice(step % open.length, 1).forEach((request) => queue.remove(request));
        const running = open.filter((request) => started.includes(request));
        const of = (requests, who) => requests.filter(({ client }) => client === who).length;
        const startable = [...'abc'].reduce((sum, who) => sum + Math.min(2, of(open, who)), 0);
        expect(running).toHaveLength(Math.min(3, startable));
        for (const who of 'abc') expect(of(running, who)).toBeLessThanOrEqual(2);
      }
      expect(new Set(started).size).toBe(started.length);
    }),
    { seed: 1 },
  );
});
