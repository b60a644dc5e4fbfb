import {
  type BoardEntry,
  type Database,
  erasedAmong,
  type ErasedPerson,
  formerNameBar,
  type LeaderboardName,
  nicknameHash,
  type StoredLeaderboard,
  withIdentityLock,
  writeDocument,
} from '@restat/db';
import { recordedAlike } from '@restat/players';
import type { Services } from '@restat/work';

export interface FetchedBoards {
  seasonId: number;
  players: BoardEntry[];
  servers: { code: number; players: BoardEntry[] }[];
}

/** Resolves to what was stored: erased players are left out, though they count for the cut-offs. */
export function saveLeaderboard(
  db: Database,
  name: LeaderboardName,
  { seasonId, players, servers }: FetchedBoards,
): Promise<StoredLeaderboard> {
  const rpsOf = (board: BoardEntry[]): number[] => board.map(({ rp }) => rp);
  const leaderboard: StoredLeaderboard = {
    seasonId,
    refreshedAt: new Date().toISOString(),
    players,
    rps: rpsOf(players),
    servers: servers.map((server) => ({ ...server, rps: rpsOf(server.players) })),
  };
  return withIdentityLock(db, async (trx) => {
    const hashes = nicknamesOn(leaderboard).map(nicknameHash);
    const bars = await erasedAmong(trx, [...hashes, ...hashes.map(formerNameBar)]);
    const kept = without(leaderboard, await barredOn(trx, leaderboard, bars));
    await writeDocument(trx, name, kept);
    return kept;
  });
}

/** Those of any season that have a barred nickname on any board, each as it is without them. */
export async function leaderboardsNaming(
  db: Database,
  bars: Set<string>,
): Promise<{ name: LeaderboardName; kept: StoredLeaderboard }[]> {
  const all = await db
    .selectFrom('documents')
    .select(['name', 'value'])
    .where('name', 'like', 'leaderboard%')
    .$castTo<{ name: LeaderboardName; value: StoredLeaderboard }>()
    .execute();
  const naming = [];
  for (const { name, value } of all) {
    const barred = await barredOn(db, value, bars);
    if (barred.size > 0) naming.push({ name, kept: without(value, barred) });
  }
  return naming;
}

export async function dropFromLeaderboards(
  { store }: Services,
  { hashes }: ErasedPerson,
): Promise<void> {
  await withIdentityLock(store.db, async (trx) => {
    for (const { name, kept } of await leaderboardsNaming(trx, new Set(hashes)))
      await writeDocument(trx, name, kept);
  });
  await store.events.publish({ documents: true });
}

function nicknamesOn({ players, servers = [] }: StoredLeaderboard): string[] {
  return [...players, ...servers.flatMap((server) => server.players)].map(
    ({ nickname }) => nickname,
  );
}

/** A board has only nicknames, so a former one counts unless a stored player has taken it. */
async function barredOn(
  db: Database,
  leaderboard: StoredLeaderboard,
  bars: Set<string | null>,
): Promise<Set<string>> {
  const barred = new Set<string>();
  for (const nickname of nicknamesOn(leaderboard)) {
    const hash = nicknameHash(nickname);
    const former = bars.has(formerNameBar(hash));
    if (bars.has(hash) || (former && (await recordedAlike(db, nickname)).length === 0))
      barred.add(nickname);
  }
  return barred;
}

function without(leaderboard: StoredLeaderboard, nicknames: Set<string>): StoredLeaderboard {
  if (nicknames.size === 0) return leaderboard;
  const stays = ({ nickname }: BoardEntry): boolean => !nicknames.has(nickname);
  return {
    ...leaderboard,
    players: leaderboard.players.filter(stays),
    servers: leaderboard.servers?.map((one) => ({ ...one, players: one.players.filter(stays) })),
  };
}
