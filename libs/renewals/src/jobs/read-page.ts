import type { Store } from '@restat/db';
import {
  keptRow,
  type Page,
  readGame,
  readGameId,
  readOwner,
  readStartedAt,
  UpstreamError,
} from '@restat/eternal-return';
import {
  type Entry,
  gamePatch,
  mergeStates,
  type Player,
  type PlayerState,
  storedGameIds,
} from '@restat/players';
import { contains, GAME_SETTLES_MS, points, subtract, union } from '@restat/stats';
import { standInId } from '../pending/set-aside.ts';

/** A leaver's row can be published after their next games', but not after this many of them. */
const LATE_BY_GAMES = 3;

/**
 * What a page adds to a player. `before` is what it was asked with; the newest page has none.
 * `ids` are all of the page's games, known or not.
 */
export async function readPage(
  store: Store,
  player: Player,
  page: Page,
  before?: number,
): Promise<Required<Entry> & { ids: number[] }> {
  const { coverage = [], skipped = [], renewal } = player.state;
  const ids = page.rows.flatMap((row) => readGameId(row) ?? []);
  if (page.next !== null && page.next >= (before ?? Infinity)) {
    throw new UpstreamError('down', 'the page does not go further back');
  }

  // A covered game is stored, unless its row came late or was set aside.
  const covered = ids.filter((id) => contains(coverage, id));
  const doubtful = covered.filter((id) => !renewal?.ids.includes(id) || contains(skipped, id));
  const stored = await storedGameIds(store, player.id, doubtful);
  const known = covered.filter((id) => !doubtful.includes(id) || stored.includes(id));

  const entry: Required<Entry> = { patch: {}, rows: [], unreadable: [] };
  for (const row of page.rows) {
    const gameId = readGameId(row) ?? standInId(row);
    if (known.includes(gameId)) continue;
    known.push(gameId);
    const read = readGame(row);
    if ('game' in read) entry.rows.push({ game: read.game, raw: keptRow(row) });
    else entry.unreadable.push({ gameId, reason: read.fault, raw: keptRow(row) });
  }

  const seen = union(
    [[page.next ?? 0, before === undefined ? newestSettledId(page) : before - 1]],
    points(ids),
  );
  const patch: PlayerState = {
    coverage: subtract(seen, coverage),
    skipped:
      entry.unreadable.length > 0
        ? points(entry.unreadable.map(({ gameId }) => gameId))
        : undefined,
    userCode: userCodeOf(page) ?? undefined,
  };
  entry.patch = entry.rows.map(({ game }) => gamePatch(game)).reduce(mergeStates, patch);
  return { ...entry, ids };
}

/** Between the games above this id a row may still appear, so that stretch is not yet covered. */
function newestSettledId({ rows }: Page): number {
  const settledBefore = new Date(Date.now() - GAME_SETTLES_MS).toISOString();
  const readable = rows.filter((row) => readGameId(row) !== null);
  const settled = readable.find(
    (row, index) => index >= LATE_BY_GAMES || (readStartedAt(row) ?? settledBefore) < settledBefore,
  );
  return readGameId(settled ?? readable.at(-1) ?? {}) ?? 0;
}

/** Older rows have none, so the newest row is the one to ask. */
export function userCodeOf(page: Page | null): string | null {
  return readOwner(page?.rows[0] ?? {}).userCode;
}
