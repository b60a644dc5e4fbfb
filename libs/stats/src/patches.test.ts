import { expect, it } from 'vitest';
import { listPatches } from './patches.ts';

const seasons = [
  { id: 35, number: 9, startsAt: '2025-10-23T03:00:00.000Z' },
  { id: 36, number: 10, startsAt: '2026-01-22T03:00:00.000Z' },
];

it("names the patches of list rows by the day's season, also on the day that it turns", () => {
  const days = [
    { day: '2026-01-22', major: 7, season: null },
    { day: '2026-01-10', major: 7, season: 9 },
    { day: '2026-01-22', major: 0, season: null },
    { day: '2026-09-01', major: 10, season: 10 },
    { day: '2020-01-01', major: 3, season: null },
  ];
  expect(listPatches(days, seasons)).toMatchObject([
    { name: '10.10' },
    { name: '10.0', firstDay: '2026-01-22', lastDay: '2026-01-22' },
    { name: '9.7', firstDay: '2026-01-10', lastDay: '2026-01-22' },
  ]);
});

it.each([
  { day: '2999-01-01', major: 4, season: 10 },
  { day: '2020-01-01', major: 3, season: 10 },
  { day: '2025-11-01', major: 3, season: 99 },
  { day: '2026-03-01', major: 7, season: 9 },
  { day: '2026-03-01', major: 999, season: 10 },
])('lets no patch begin, end or be the latest by %j', (absurd) => {
  const days = [{ day: '2026-03-01', major: 3, season: 10 }];
  expect(listPatches([...days, absurd], seasons)).toEqual(listPatches(days, seasons));
});
