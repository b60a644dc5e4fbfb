import { TZDate } from '@date-fns/tz';
import type { Period } from '@restat/contracts';
import { type Game, totalsOf } from '@restat/stats';

/** When a group's day, week and last week began. Weeks begin on Monday. */
export function periodStarts(
  timeZone: string,
  now: number,
): { today: number; week: number; lastWeek: number } {
  const local = new TZDate(now, timeZone);
  const midnight = (daysAgo: number): number =>
    new TZDate(
      local.getFullYear(),
      local.getMonth(),
      local.getDate() - daysAgo,
      timeZone,
    ).getTime();
  const sinceMonday = (local.getDay() + 6) % 7;
  return { today: midnight(0), week: midnight(sinceMonday), lastWeek: midnight(sinceMonday + 7) };
}

export function periodOf(played: readonly Game[]): Omit<Period, 'partial'> {
  const { games, wins, rpChange } = totalsOf(played, []);
  return { games, wins, rpChange };
}
