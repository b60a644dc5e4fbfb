import {
  type Account,
  type Page,
  readGame,
  readGameId,
  readStartedAt,
} from '@restat/eternal-return';
import {
  claimNickname,
  highestGap,
  newestGame,
  peekPlayer,
  type Player,
  recordedIdByUserCode,
  recordedOwnerId,
} from '@restat/players';
import { endedAtMs, type Game, isSameRow, type Range, RETENTION_MS } from '@restat/stats';
import type { Work } from '@restat/work';
import { userCodeOf } from './read-page.ts';

/**
 * Decides which of our players an account is, given its newest page, and gives them its nickname
 * and token. Without evidence it is a new player, and the nickname's former owner keeps their games.
 */
export async function identify(
  work: Work,
  account: Account,
  page: Page | null,
): Promise<number | 'erased'> {
  const { store } = work;
  const userCode = userCodeOf(page);
  for (;;) {
    const ownerId = await recordedOwnerId(store.db, account.nickname, true);
    // An empty list proves nothing either way, so the owner stays but does not take this token.
    if (!page && ownerId !== null) return ownerId;

    const candidateId = (userCode && (await recordedIdByUserCode(store.db, userCode))) || ownerId;
    const candidate = candidateId === null ? null : await peekPlayer(store, candidateId);
    const { same, blindSpots } =
      candidate && page ? await compare(work, candidate, account, page) : { same: false };
    const claimed = await claimNickname(store, {
      ...account,
      userCode,
      ownerId,
      playerId: same ? candidateId : null,
      blindSpots,
    });
    if (claimed !== 'changed') return claimed;
  }
}

async function compare(
  work: Work,
  player: Player,
  account: Account,
  page: Page,
): Promise<{ same: boolean; blindSpots?: Range[] }> {
  const [ours, theirs] = [player.state.userCode, userCodeOf(page)];
  const sameCode = ours === theirs;
  if (sameCode && player.nickname === account.nickname) return { same: true };
  const newest = await newestGame(work.store, player.id);
  // With no games there is nothing to mix up.
  if (!newest) return { same: sameCode || !ours || !theirs };
  // This also outweighs a different code, which may depend on the API key.
  if (await lists(work, account, page, newest)) return { same: true };
  if (!sameCode) return { same: false };

  return { same: true, blindSpots: droppedByRename(player, newest, page) };
}

/** A rename drops earlier games from the list. This is when any that we lack would have ended. */
function droppedByRename({ state }: Player, newest: Game, page: Page): Range[] {
  const now = Date.now();
  const from =
    highestGap(state) === null
      ? Math.max(endedAtMs(newest), state.renewal?.noRecentGames ? 0 : (state.renewal?.at ?? 0))
      : Math.min(endedAtMs(newest), now - RETENTION_MS);
  // They had the new name by the time of the oldest game that is listed under it.
  const to = Date.parse(readStartedAt(page.rows.at(-1) ?? {}) ?? '') || now;
  return from < to ? [[from, to]] : [];
}

async function lists({ api }: Work, account: Account, page: Page, ours: Game): Promise<boolean> {
  const further = page.next !== null && page.next > ours.gameId;
  const listed = further ? await api.games(account.token, ours.gameId + 1) : page;
  const theirs = readGame(listed?.rows.find((row) => readGameId(row) === ours.gameId) ?? {});
  return 'game' in theirs && isSameRow(theirs.game, ours);
}
