import { MINUTE_MS } from '@restat/stats';
import { expect, it } from 'vitest';
import { sessionWithGames } from './session-games.ts';

it('has the games that were played at any moment of it, whatever absurd rows lie between', () => {
  const startedAt = Date.now() - 120 * MINUTE_MS;
  const game = (gameId, minute, durationSeconds = 600) => ({
    gameId,
    startedAt: new Date(startedAt + minute * MINUTE_MS).toISOString(),
    durationSeconds,
    rpChange: null,
  });
  const games = [
    game(7, 1_000_000),
    game(6, 61),
    game(5, -1_000_000),
    game(4, 59),
    game(3, -9),
    game(2, -11),
    game(1, -500, 2_000_000_000),
  ];
  const idsUntil = (endedAt) =>
    sessionWithGames({ id: 's', startedAt, endedAt }, games).games.map(({ gameId }) => gameId);
  expect(idsUntil(startedAt + 60 * MINUTE_MS)).toEqual([4, 3]);
  expect(idsUntil(undefined)).toEqual([6, 4, 3]);
});
