import { DAY_MS } from './durations.ts';
import { isFuture } from './game.ts';
import { type Season, seasonAt } from './season.ts';

/** A UTC day, such as "2026-02-19", on which a patch was played. */
export interface PatchDay {
  day: string;
  major: number;
  /** Null if only players' lists have shown it, whose rows leave the season out. */
  season: number | null;
}

export interface Patch {
  /** Such as "10.3". */
  name: string;
  major: number;
  firstDay: string;
  lastDay: string;
}

/** Some UTC days, both ends included, and perhaps only one patch's games on them. */
export interface Period {
  firstDay: string;
  lastDay: string;
  major?: number;
}

export function dayOf(time: Date | number): string {
  return new Date(time).toISOString().slice(0, 10);
}

/** Today and the days before it. */
export function lastDays(days: number, now = Date.now()): Period {
  return { firstDay: dayOf(now - (days - 1) * DAY_MS), lastDay: dayOf(now) };
}

/** A season has about seven patches. */
const MOST_PATCHES = 30;

/** One row is enough to make a patch day, so a wrong date or version must not count. */
function isCredible({ day, major, season }: PatchDay, seasons: readonly Season[]): boolean {
  if (major > MOST_PATCHES || isFuture(Date.parse(day))) return false;
  if (season === null || seasons.length === 0) return true;
  const listed = seasonAt(seasons, `${day}T00:00:00.000Z`)?.number ?? NaN;
  // Its games may show the next season before the game's table does.
  return season === listed || season === listed + 1;
}

/** Newest first. */
export function listPatches(days: readonly PatchDay[], seasons: readonly Season[]): Patch[] {
  const patches = new Map<string, Patch & { season: number }>();
  for (const { day, major, season: named } of days.filter((one) => isCredible(one, seasons))) {
    // On the day that a season turns, patch 0 is the new one's and any other the old one's.
    const moment = `${day}T${major === 0 ? '23:59:59' : '00:00:00'}.000Z`;
    const season = named ?? seasonAt(seasons, moment)?.number;
    if (season === undefined) continue;
    const name = `${season}.${major}`;
    const patch = patches.get(name) ?? { name, season, major, firstDay: day, lastDay: day };
    if (day < patch.firstDay) patch.firstDay = day;
    if (day > patch.lastDay) patch.lastDay = day;
    patches.set(name, patch);
  }
  return [...patches.values()].sort((a, b) => b.season - a.season || b.major - a.major);
}
