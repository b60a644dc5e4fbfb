import { type Page, readGameId, readOwner } from '@restat/eternal-return';
import {
  type Entry,
  findPlayer,
  isImporting,
  isUnlisted,
  type LoadedPlayer,
  loadPlayer,
  mergeStates,
  peekPlayer,
  type Player,
  type PlayerState,
  saveEntry,
  uncachePlayer,
} from '@restat/players';
import { DAY_MS, MINUTE_MS, RETENTION_MS } from '@restat/stats';
import { failed, isClick, jobId, type Outcome, renewalId, type Work } from '@restat/work';
import { inCooldown } from './cooldown.ts';
import { findAccount } from './find-account.ts';
import { identify } from './identify.ts';
import { latestRenewal } from './latest-renewal.ts';
import { renewalDueInMs } from './periodic.ts';
import { readPage } from './read-page.ts';
import { scheduleRecheck } from './recheck-history.ts';
import { queueRank } from './refresh-rank.ts';
import { queueSeasons } from './refresh-seasons.ts';
import { listGames } from './with-token.ts';

/** Whether a lookup led to no games too recently to be worth another. */
function missedLately({ job, config }: Work, state: PlayerState): boolean {
  const { missedAt = 0 } = state;
  if (!isUnlisted(state)) return false;
  if (isClick(job.lane)) return inCooldown(missedAt, config);
  return Date.now() - missedAt < (job.lane === 'live' ? 5 * MINUTE_MS : 7 * DAY_MS);
}

function openPlayer({ store, job }: Work, id: number): Promise<LoadedPlayer | null> {
  return job.lane === 'background' ? peekPlayer(store, id) : loadPlayer(store, id);
}

export async function renewById(work: Work, id: number): Promise<Outcome> {
  const player = await openPlayer(work, id);
  if (player?.current) return renewPlayer(work, player);
  await work.schedule.cancel(renewalId(id));
  return failed('player_not_found');
}

export async function renewByNickname(work: Work, nickname: string): Promise<Outcome> {
  const player = await findPlayer(work.store, nickname, true);
  return player ? renewPlayer(work, player) : lookUp(work, nickname, null);
}

/** One call, unless the player's token has stopped giving their games. */
export async function renewPlayer(work: Work, player: LoadedPlayer): Promise<Outcome> {
  const { renewal } = player.state;
  const click = isClick(work.job.lane);
  // A click that crossed the end of a renewal, or the rerun of one whose worker died after saving.
  if (click && renewal && inCooldown(renewal.at, work.config)) return finish(work, player);

  const page = await listGames(work, player);
  const listed = page !== null && page !== 'stale';
  if (listed && isStillTheirs(player, page)) return storeNewest(work, player, page);

  const followed = listed && work.job.lane === 'live' ? newNickname(player, page) : null;
  if (!missedLately(work, player.state)) return lookUp(work, followed ?? player.nickname, player);
  return listed ? failed('player_not_found') : storeNewest(work, player, null);
}

/** A token may go on working after a rename, while the nickname passes to someone else. */
function isStillTheirs({ nickname, state }: Player, { rows: [newest] }: Page): boolean {
  const owner = readOwner(newest ?? {});
  if (owner.userCode && state.userCode && owner.userCode !== state.userCode) return false;
  return (
    (owner.nickname ?? nickname) === nickname ||
    Boolean(state.renewal?.ids.includes(readGameId(newest ?? {}) ?? 0))
  );
}

/** Streamers and members of groups are followed as people, whatever they are called. */
function newNickname({ state }: Player, { rows: [newest] }: Page): string | null {
  const { userCode, nickname } = readOwner(newest ?? {});
  return userCode && userCode === state.userCode ? nickname : null;
}

/** `holder` is the stored player who had this nickname, if any. */
async function lookUp(work: Work, nickname: string, holder: LoadedPlayer | null): Promise<Outcome> {
  // A keyboard may have typed ２０ for 20. As typed comes first, since NFKC changes a few real names.
  const spellings = holder ? [nickname] : [nickname, nickname.normalize('NFKC')];
  const account = await findAccount(work, spellings);
  if (typeof account === 'string') {
    if (holder && account === 'player_not_found')
      await save(work, holder, {
        patch: { missedAt: Math.max(Date.now(), (holder.state.renewal?.at ?? 0) + 1) },
      });
    return failed(account);
  }
  const page = await work.api.games(account.token);
  const id = await identify(work, account, page);
  if (id === 'erased') return failed('player_erased');
  // Already done by the claim, unless an earlier attempt died right after its commit.
  if (holder && holder.id !== id) await uncachePlayer(work.store, holder.id);
  const player = await openPlayer(work, id);
  if (!player) return failed('player_erased');
  return storeNewest(work, player, page, { lookedUp: true });
}

/** A null page records that the game lists nothing. */
async function storeNewest(
  work: Work,
  player: LoadedPlayer,
  page: Page | null,
  { lookedUp = false } = {},
): Promise<Outcome> {
  // Without its lease, this run may have slept on the page for any length of time.
  work.job.throwIfAborted();
  const previous = player.state.renewal;
  const read = page && (await readPage(work.store, player, page));
  const at = Math.max(Date.now(), (previous?.at ?? 0) + 1, (player.state.missedAt ?? 0) + 1);
  const patch: PlayerState = {
    ...read?.patch,
    renewal: {
      at,
      ids: read?.ids ?? [],
      newGames: read?.rows.length ?? 0,
      noRecentGames: !page,
    },
    missedAt: !page && lookedUp ? at : undefined,
    viewedAt: isClick(work.job.lane) ? at : undefined,
    blindSpots:
      previous && at - previous.at > RETENTION_MS ? [[previous.at, at - RETENTION_MS]] : undefined,
  };
  const state = await save(work, player, { ...read, patch });
  if (previous && read?.rows.length && page?.next) await scheduleRecheck(work, player.id);
  return finish(work, { ...player, state });
}

/** Saves, and sets the next periodic renewal from now. Resolves to the player's new state. */
async function save(
  { store, schedule, config }: Work,
  player: LoadedPlayer,
  entry: Entry,
): Promise<PlayerState> {
  const state = mergeStates(player.state, entry.patch);
  await Promise.all([
    saveEntry(store, player, 'renewal', entry),
    config.PERIODIC_RENEWAL && schedule.schedule(renewalId(player.id), renewalDueInMs(state)),
  ]);
  return state;
}

/** Older pages, the rank and past seasons follow as jobs of their own: the answer waits for none. */
async function finish(work: Work, player: Player): Promise<Outcome> {
  const history = jobId('history', player.id);
  await Promise.all([
    // First, as the top two tiers are not known without it.
    queueRank(work, player.id, player.state),
    isImporting(player.state) &&
      work.queue.push(history, { lane: 'import', trace: work.job.trace, rerun: true }),
    queueSeasons(work, player.id, player.state),
  ]);
  return latestRenewal(player) ?? failed('player_not_found');
}
