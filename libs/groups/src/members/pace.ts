import type { AdminGroups } from '@restat/contracts';
import { isUnlisted, type Player } from '@restat/players';
import type { Config } from '@restat/runtime';
import { BUDGET_SHARES, shareMs } from '@restat/work';
import { isPlaying } from './members.ts';

/** Idle members are renewed this many times less often: by default, within a session's first game. */
const IDLE_FACTOR = 5;

/** Besides the renewal that finds it, a game costs a ladder rank and two looks at its lobby. */
export const RANK_CALLS = 1;
export const LOBBY_CALLS = 2;
const GAME_EVERY_SECONDS = 20 * 60;

/** Someone whose games are not listed is looked up, and their list asked for again. */
export function renewalCalls({ state }: Player): number {
  return isUnlisted(state) ? 3 : 1;
}

/** Each member once, however many groups they are in, if they can be renewed. */
export function renewable(members: readonly { player: Player }[]): Player[] {
  const players = new Map(members.map(({ player }) => [player.id, player]));
  return [...players.values()].filter(({ current }) => current);
}

/** The shortest intervals at which these players fit the share. */
export function paceOf(
  players: readonly Player[],
  config: Pick<Config, 'GROUP_RENEW_SECONDS' | 'ER_API_RPS'>,
  now = Date.now(),
): AdminGroups['pace'] {
  const { GROUP_RENEW_SECONDS } = config;
  let [playing, roundCalls] = [0, 0];
  for (const player of players) {
    const plays = isPlaying(player.state.lastGameAt, now);
    playing += Number(plays);
    roundCalls += renewalCalls(player) / (plays ? 1 : IDLE_FACTOR);
  }
  const perSecond = 1000 / shareMs(config, 'groups');
  const gameCalls = playing * (RANK_CALLS + LOBBY_CALLS);
  const leftPerSecond = Math.max(0, perSecond - gameCalls / GAME_EVERY_SECONDS);
  // In the second case a round outlasts a game, and pays for one game a member.
  const fitting =
    roundCalls && Math.min(roundCalls / leftPerSecond, (roundCalls + gameCalls) / perSecond);
  const playingSeconds = Math.max(GROUP_RENEW_SECONDS, fitting);
  return {
    budgetShare: BUDGET_SHARES.groups,
    playing,
    idle: players.length - playing,
    wantedSeconds: GROUP_RENEW_SECONDS,
    playingSeconds,
    idleSeconds: playingSeconds * IDLE_FACTOR,
  };
}
