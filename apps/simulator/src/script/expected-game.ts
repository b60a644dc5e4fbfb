import type { Game, Mode } from '../world/game.ts';
import { playOut } from '../world/play-out.ts';
import { resultOf } from '../world/result.ts';

/** What a client should make of a row. */
export interface ExpectedGame {
  gameId: number;
  /** ISO, UTC. */
  startedAt: string;
  mode: Mode['word'];
  characterCode: number;
  placement: number;
  won: boolean;
  kills: number;
  deaths: number;
  assists: number;
  damage: number;
  rpChange: number | null;
}

/** Follows a script's overrides of these figures where they are whole numbers. */
export function expectedGame(game: Game, seat: number): ExpectedGame {
  const result = resultOf(game, playOut(game), seat);
  const overrides = seat === 0 ? game.script?.row : undefined;
  function figure(key: keyof NonNullable<typeof overrides>, played: number): number {
    const override = overrides?.[key];
    return Number.isInteger(override) ? (override as number) : played;
  }
  const { rp } = result;
  return {
    gameId: game.id,
    startedAt: new Date(game.startMs).toISOString(),
    mode: game.mode.word,
    characterCode: figure('characterNum', result.pick.character.code),
    placement: figure('gameRank', result.placement),
    won: figure('victory', Number(result.won)) === 1,
    kills: figure('playerKill', result.victims.length),
    deaths: figure('playerDeaths', result.killers.length),
    assists: figure('playerAssistant', result.assists),
    damage: figure('damageToPlayer', result.measures.damage),
    rpChange: rp ? figure('mmrAfter', rp.after) - figure('mmrBefore', rp.before) : null,
  };
}
