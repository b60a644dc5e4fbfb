import type { Database } from '@restat/db';
import { isImporting, type Player } from '@restat/players';
import { HOUR_MS, isFuture, MINUTE_MS, RETENTION_MS } from '@restat/stats';

interface Membership {
  id: number;
  groupId: number;
  joinedAt: number;
}

/** As Postgres has them, which is up to a flush behind. */
export interface Member extends Membership {
  player: Player;
  /** Their newest game when they were found. */
  afterGameId: number;
}

/** A nickname from the operator's list that is no player yet. */
export interface WantedMember extends Membership {
  nickname: string;
  notFound: boolean;
}

/** Of these groups, or of all, in the order in which they joined. */
export async function listMembers(
  db: Database,
  groupIds?: number[],
): Promise<{ found: Member[]; wanted: WantedMember[] }> {
  const found: Member[] = [];
  const wanted: WantedMember[] = [];
  if (groupIds?.length === 0) return { found, wanted };
  const rows = await db
    .selectFrom('group_members as member')
    .leftJoin('players', 'players.id', 'player_id')
    .selectAll('member')
    .select(['players.nickname as playerName', 'current', 'state'])
    .$if(groupIds !== undefined, (query) => query.where('group_id', 'in', groupIds ?? []))
    .orderBy('member.id')
    .execute();
  for (const row of rows) {
    const membership = { id: row.id, groupId: row.group_id, joinedAt: row.joined_at.getTime() };
    const { player_id: id, playerName: nickname, current, state } = row;
    if (id !== null && nickname !== null && state) {
      const player = { id, nickname, current: current === true, state };
      found.push({ ...membership, player, afterGameId: row.after_game_id });
    } else wanted.push({ ...membership, nickname: row.nickname ?? '', notFound: row.not_found });
  }
  return { found, wanted };
}

/** Without the players' states, for callers that read those from the cache. */
export async function memberIds(
  db: Database,
  groupId: number,
): Promise<{ playerIds: number[]; awaited: number }> {
  const rows = await db
    .selectFrom('group_members')
    .select('player_id')
    .where('group_id', '=', groupId)
    .where('not_found', '=', false)
    .orderBy('id')
    .execute();
  const playerIds = rows.flatMap(({ player_id }) => player_id ?? []);
  return { playerIds, awaited: rows.length - playerIds.length };
}

/** A wait in the queue and one long game. */
const PLAYING_MS = 45 * MINUTE_MS;

export function isPlaying(lastGameAt: number | undefined, now: number): boolean {
  return lastGameAt !== undefined && now - lastGameAt < PLAYING_MS && !isFuture(lastGameAt, now);
}

/** How long a game may take to reach us, given how often idle members are renewed. */
export function lateMsOf(idleMs: number): number {
  return Math.max(HOUR_MS, 2 * idleMs);
}

/** Whether we may lack games of theirs that further renewals would bring. */
export function isBehind(player: Player, lateMs: number): boolean {
  const overdue = Date.now() - (player.state.renewal?.at ?? 0) > lateMs;
  return !hasLostName(player) && (overdue || isImporting(player.state));
}

/** The game no longer knows their name, or lists nothing under it though they played lately. */
export function hasLostName({ current, state }: Player, now = Date.now()): boolean {
  const { renewal, missedAt = 0, lastGameAt = 0 } = state;
  if (!current || missedAt > (renewal?.at ?? 0)) return true;
  return Boolean(renewal?.noRecentGames) && now - lastGameAt < RETENTION_MS;
}
