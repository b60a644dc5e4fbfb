import type { Store } from '@restat/db';
import { DAY_MS, endedAtMs, HOUR_MS } from '@restat/stats';
import type { Embed } from '../discord/discord.ts';
import { periodStarts } from '../group/periods.ts';
import type { StoredGroup } from '../group/stored-groups.ts';
import { isBehind, type Member } from '../members/members.ts';
import { dueGames, gameSubject, type Timing } from './due-games.ts';
import { duePromotions, type Ladder } from './due-promotions.ts';
import type { Gathering } from './gathering.ts';
import { gamesSince } from './member-games.ts';
import { type MessageKind, type PostRecord, readRecords, type Subject } from './records.ts';
import type { Played, Wording } from './wording.ts';

/** A game that ended longer ago is never posted. */
const OLD_MS = DAY_MS;

/** More than one person can play. */
const MOST_GAMES = { day: 100, fortnight: 5000 };

/** On Monday morning, by when Sunday's last games have been fetched. */
const SUMMARY_AFTER_MS = 9 * HOUR_MS;

/** How long the summary waits for members who are behind. */
const SUMMARY_PATIENCE_MS = 3 * HOUR_MS;

export interface Post {
  subjects: Subject[];
  /** Null if there is nothing to tell. One with an id replaces that message. */
  message: { kind: MessageKind; embed: Embed; id?: string | null } | null;
}

export interface Posting {
  store: Store;
  group: StoredGroup;
  members: Member[];
  wording: Wording;
  gathering: Gathering;
  ladder: Ladder;
  timing: Timing;
  /** Since when this process has been posting. */
  startedAt: number;
}

/** Worked out from the games in Postgres and the record of posts, so no crash can lose one. */
export async function nextPost(posting: Posting): Promise<Post | 'gathering' | null> {
  const { store, group, members, timing } = posting;
  const records = await readRecords(store.db, group.id);
  const recent = await gamesSince(store.db, members, timing.now - OLD_MS, MOST_GAMES.day);
  const byPlayer = new Map(members.map((member) => [member.player.id, member]));
  const newSince = (since = Infinity): Played[] =>
    recent.filter(({ playerId, game }) => {
      const { joinedAt = Infinity, afterGameId = 0 } = byPlayer.get(playerId) ?? {};
      const from = Math.max(since, Math.floor(joinedAt / 1000) * 1000);
      return game.gameId !== afterGameId && endedAtMs(game) >= from;
    });

  return (
    (await gamePost(posting, newSince(group.posts.games), records)) ??
    promotionPost(posting, newSince(group.posts.promotions), records) ??
    (await weekPost(posting, records))
  );
}

async function gamePost(
  { members, wording, gathering, timing }: Posting,
  rows: Played[],
  records: PostRecord[],
): Promise<Post | 'gathering' | null> {
  const { singles, catchUp } = dueGames(rows, records, timing);
  if (catchUp.length > 0) {
    const embed = wording.catchUp(catchUp);
    return { subjects: catchUp.map(gameSubject), message: { kind: 'catchUp', embed } };
  }
  for (const { gameId, messageId } of singles) {
    const own = rows.filter(({ game }) => game.gameId === gameId);
    const [first, ...others] = await gathering.membersOf(gameId, members, own, messageId === null);
    if (!first) continue;
    const embed = wording.game([first, ...others]);
    const subjects = [first, ...others].map(gameSubject);
    return { subjects, message: { kind: 'game', embed, id: messageId } };
  }
  return singles.length > 0 ? 'gathering' : null;
}

function promotionPost(
  { group, members, wording, ladder, timing }: Posting,
  rows: Played[],
  records: PostRecord[],
): Post | null {
  if (group.posts.promotions === undefined) return null;
  const players = members.flatMap(({ player }) => (player.current ? player : []));
  const { promoted, unannounced } = duePromotions({ players, rows }, records, ladder, timing);
  if (promoted.length === 0)
    return unannounced.length > 0 ? { subjects: unannounced, message: null } : null;
  return {
    subjects: promoted,
    message: { kind: 'promotion', embed: wording.promotions(promoted) },
  };
}

async function weekPost(
  { store, group, members, wording, timing: { now, lateMs }, startedAt }: Posting,
  records: PostRecord[],
): Promise<Post | null> {
  const { week, lastWeek } = periodStarts(group.timeZone, now);
  // The group's time zone may have been another when it was told.
  const told = records.some(({ key }) => Number(key.split('week:')[1]) > lastWeek - 2 * DAY_MS);
  if (told || now < week + SUMMARY_AFTER_MS || (group.posts.weekly ?? Infinity) >= week)
    return null;
  // After an outage of this site, everyone is behind until they have been renewed.
  const dueAt = Math.max(week + SUMMARY_AFTER_MS + SUMMARY_PATIENCE_MS, startedAt + lateMs);
  const named = members.filter(({ player }) => player.current);
  const lacking = named.flatMap(({ player }) => (isBehind(player, lateMs) ? player.nickname : []));
  if (lacking.length > 0 && now < dueAt) return null;
  const since = await gamesSince(store.analytics, named, lastWeek, MOST_GAMES.fortnight);
  const rows = since.filter(({ game }) => endedAtMs(game) < week);
  return {
    subjects: [{ key: `week:${lastWeek}`, playerId: null }],
    message:
      rows.length > 0 ? { kind: 'week', embed: wording.week(rows, lastWeek, week, lacking) } : null,
  };
}
