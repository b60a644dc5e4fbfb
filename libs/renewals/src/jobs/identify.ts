import { type Account, type Page, readGame, readGameId } from '@restat/eternal-return';
import { isSameRow } from '@restat/stats';
import {
  claimNickname,
  newestGame,
  peekPlayer,
  type Player,
  type Range,
  recordedIdByUserCode,
  recordedOwnerId,
} from '@restat/store';
import { userCodeOf } from './read-page.ts';
import type { Work } from './work.ts';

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
  const userCode = userCodeOf(page);
  if (!userCode || !player.state.userCode)
    return { same: await listsNewestGame(work, player, account, page) };
  if (userCode !== player.state.userCode) return { same: false };
  // A rename may drop earlier games from the list, including any that we had not fetched yet.
  const cutOff =
    player.nickname !== account.nickname && !(await listsNewestGame(work, player, account, page));
  return {
    same: true,
    blindSpots: cutOff ? [[player.state.lastGameAt ?? 0, Date.now()]] : undefined,
  };
}

/** True also for a player with no games, as there is then nothing to mix up. */
async function listsNewestGame(
  { store, api }: Work,
  player: Player,
  account: Account,
  page: Page,
): Promise<boolean> {
  const ours = await newestGame(store, player.id);
  if (!ours) return true;
  const further = page.next !== null && page.next > ours.gameId;
  const listed = further ? await api.games(account.token, ours.gameId + 1) : page;
  const theirs = readGame(listed?.rows.find((row) => readGameId(row) === ours.gameId) ?? {});
  return 'game' in theirs && isSameRow(theirs.game, ours);
}
