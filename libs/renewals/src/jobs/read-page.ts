import { createHash } from 'node:crypto';
import {
  type Page,
  type PageRow,
  readGame,
  readOwner,
  readStartedAt,
  UpstreamError,
} from '@restat/eternal-return';
import { GAME_SETTLES_MS } from '@restat/stats';
import {
  contains,
  type Entry,
  gamePatch,
  mergeStates,
  type Player,
  type PlayerState,
  points,
  type Store,
  storedGameIds,
  subtract,
  union,
} from '@restat/store';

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
  const ids = page.rows.flatMap((row) => row.gameId ?? []);
  if (page.next !== null && page.next >= (before ?? Infinity)) {
    throw new UpstreamError('down', 'the page does not go further back');
  }

  // A covered game is stored, unless its row was published late. One seen before is not that.
  const covered = ids.filter((id) => contains(coverage, id));
  const unseen = covered.filter((id) => !renewal?.ids.includes(id) && !contains(skipped, id));
  const stored = await storedGameIds(store, player.id, unseen);
  const known = covered.filter((id) => !unseen.includes(id) || stored.includes(id));

  const entry: Required<Entry> = { patch: {}, rows: [], unreadable: [] };
  for (const row of page.rows) {
    const gameId = row.gameId ?? standInId(row);
    if (known.includes(gameId)) continue;
    known.push(gameId);
    const read = readGame(row.fields);
    if ('game' in read) entry.rows.push({ game: read.game, raw: row.archive() });
    else entry.unreadable.push({ gameId, reason: read.fault, raw: row.archive().toString() });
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

/** Tells rows with no readable id apart, and is the same each time that they are fetched. */
function standInId(row: PageRow): number {
  return -createHash('sha1').update(row.archive()).digest().readUIntBE(0, 6);
}

/** Between the games above this id a row may still appear, so that stretch is not yet covered. */
function newestSettledId({ rows }: Page): number {
  const settledBefore = new Date(Date.now() - GAME_SETTLES_MS).toISOString();
  const readable = rows.filter((row) => row.gameId !== null);
  const settled = readable.find(
    (row, index) =>
      index >= LATE_BY_GAMES || (readStartedAt(row.fields) ?? settledBefore) < settledBefore,
  );
  return (settled ?? readable.at(-1))?.gameId ?? 0;
}

/** Older rows have none, so the newest row is the one to ask. */
export function userCodeOf(page: Page | null): string | null {
  return readOwner(page?.rows[0]?.fields ?? {}).userCode;
}
