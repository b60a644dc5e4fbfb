import { expect, test } from 'vitest';
import { addSample } from './samples.ts';

function status(second, clicks) {
  const redis = {
    lanes: [{ lane: 'click', depth: 2 }],
    budget: { spent: clicks ? { click: clicks } : {} },
    pending: { games: 5, flushLagMs: 1500 },
  };
  return { at: new Date(second * 1000).toISOString(), redis: clicks === null ? null : redis };
}
const ratesOf = (...statuses) => statuses.reduce(addSample, []).map(({ rates }) => rates.click);

test("turns cumulative calls into a rate, from a lane's very first call", () => {
  expect(ratesOf(status(0, 0), status(1, 10), status(3, 16))).toEqual([undefined, 10, 3]);
});

test('leaves a gap, not a spike, across a wipe and an outage', () => {
  expect(
    ratesOf(status(0, 90), status(1, 2), status(2, null), status(3, 50), status(4, 51)),
  ).toEqual([undefined, undefined, undefined, undefined, 1]);
});

test('drops a status from a replica whose clock is behind', () => {
  expect(ratesOf(status(5, 1), status(4, 2))).toHaveLength(1);
});

test('keeps a quarter of an hour', () => {
  expect(ratesOf(...Array.from({ length: 1000 }, (_, second) => status(second, 0)))).toHaveLength(
    900,
  );
});
