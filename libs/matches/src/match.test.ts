import { readGame } from '@restat/eternal-return';
import { createSimulation } from '@restat/simulator';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { addArrival, emptyMatch } from './match.ts';

it('makes the same match of lists and lobbies in any order, however often each comes', () => {
  const sim = createSimulation();
  const [gameId] = sim.addPlayer('Ann').play(1, { bots: 6, botsHaveRows: true });
  const { userGames } = JSON.parse(sim.lobbyBody(gameId).toString());
  const rows = userGames.map((row) => ({ game: readGame(row).game, row }));
  const named = rows.map((arrived) => ({ ...arrived, nickname: arrived.row.nickname }));
  const arrivals = [
    ...[0, 1, 5].map((seat) => ({ gameId, playerId: seat + 1, rows: [rows[seat]] })),
    { gameId, rows: named.slice(9), lobby: { fetchedAt: 1, final: false, people: 18 } },
    { gameId, rows: named, lobby: { fetchedAt: 2, final: true, people: 18 } },
    { gameId, rows: [], missedAt: 3 },
  ];
  function matchOf(order) {
    const match = emptyMatch(gameId);
    for (const arrival of order) addArrival(match, arrival);
    match.participants.sort(
      (a, b) => a.nickname.localeCompare(b.nickname) || a.game.damage - b.game.damage,
    );
    return JSON.stringify(match);
  }
  const orders = fc.shuffledSubarray([...arrivals, ...arrivals], {
    minLength: 2 * arrivals.length,
  });
  expect(JSON.parse(matchOf(arrivals)).participants).toHaveLength(rows.length);
  fc.assert(
    fc.property(orders, (order) => matchOf(order) === matchOf(arrivals)),
    { seed: 1, numRuns: 20 },
  );
});
