import { expect, it } from 'vitest';
import { seasonAt } from './season.ts';

it('finds the latest season to have begun, even after a pre-season that took no time', () => {
  const seasons = [
    { id: 41, startsAt: '2026-08' },
    { id: 43, startsAt: '2026-11' },
    { id: 42, startsAt: '2026-11' },
  ];
  expect(
    ['2026-07', '2026-10', '2026-11', '2027-06'].map((at) => seasonAt(seasons, at)?.id),
  ).toEqual([undefined, 41, 43, 43]);
});
