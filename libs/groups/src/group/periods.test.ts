import { gamesEndedSince } from '@restat/stats';
import { expect, test } from 'vitest';
import { periodStarts } from './periods.ts';

test.each([
  ['UTC', '2027-01-03T23:59Z', '2027-01-03T00:00Z', '2026-12-28T00:00Z', '2026-12-21T00:00Z'],
  [
    'Asia/Seoul',
    '2027-01-03T15:00Z',
    '2027-01-03T15:00Z',
    '2027-01-03T15:00Z',
    '2026-12-27T15:00Z',
  ],
  [
    'Europe/Paris',
    '2027-03-30T12:00Z',
    '2027-03-29T22:00Z',
    '2027-03-28T22:00Z',
    '2027-03-21T23:00Z',
  ],
])('in %s at %s', (timeZone, ...times) => {
  const [now, today, week, lastWeek] = times.map(Date.parse);
  expect(periodStarts(timeZone, now)).toEqual({ today, week, lastWeek });
});

test.each([
  ['UTC', ['2026-11-02T04:00Z']],
  ['Asia/Seoul', ['2026-11-02T04:00Z', '2026-11-01T14:55Z']],
  // This day has 25 hours.
  ['America/New_York', ['2026-11-02T04:00Z', '2026-11-01T14:55Z', '2026-11-01T03:55Z']],
])('counts a game on the day that it ended in %s, and an absurd one on none', (zone, expected) => {
  const games = [
    { startedAt: '2099-01-01T00:00Z', durationSeconds: 600 },
    { startedAt: '2026-10-01T00:00Z', durationSeconds: 2_000_000_000 },
    ...['2026-11-02T04:00Z', '2026-11-01T14:55Z', '2026-11-01T03:55Z', '2026-11-01T03:45Z'].map(
      (startedAt) => ({ startedAt, durationSeconds: 600 }),
    ),
  ];
  const now = Date.parse('2026-11-02T04:30Z');
  const today = gamesEndedSince(games, periodStarts(zone, now).today, now);
  expect(today.map(({ startedAt }) => startedAt)).toEqual(expected);
});
