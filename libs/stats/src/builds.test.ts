import { expect, it } from 'vitest';
import { buildsOf } from './builds.ts';
import { tallyBuild } from './choices.ts';
import { Tally } from './tally.ts';
import { tierList } from './tier-list.ts';

/** Each route is `[id, games, RP a game, players]`. */
function routesOf(...routes) {
  const builds = new Tally();
  for (const [id, games, rpEarned, players] of routes) {
    for (let game = 0; game < games; game++) {
      const choices = [null, null, null, null, id];
      tallyBuild(builds, { choices, finalItems: [], rpEarned, cohort: game % players }, 1);
    }
  }
  return buildsOf([{ tier: 0, builds: builds.toJSON() }], tierList('ranked', [])).choices.routes;
}
const suggested = (routes) => routes.find(({ recommended }) => recommended).option;

it('suggests the most played option, unless another is surely better', () => {
  expect(suggested(routesOf(['usual', 3000, 40, 16], ['near', 1000, 41, 16]))).toBe('usual');
  expect(suggested(routesOf(['usual', 3000, 40, 16], ['lucky', 40, 90, 16]))).toBe('usual');
  expect(suggested(routesOf(['usual', 3000, 40, 16], ['good', 1000, 52, 16]))).toBe('good');
});

it("does not take one player's skill for their route's", () => {
  const routes = routesOf(['usual', 3000, 40, 16], ['own', 1000, 52, 1]);
  expect(suggested(routes)).toBe('usual');
  expect(routes[1].edgeLow).toBeLessThan(0);
});

it("counts a Cobalt trait as one option, also where 0.2.0 tallied it with a game's infusions", () => {
  const builds = new Tally();
  for (const traits of ['7000401 7910401 7922502', '7000401 7910501', '7000401', '7200501'])
    tallyBuild(builds, { choices: [traits], finalItems: [], rpEarned: 0, cohort: 0 }, 1);
  expect(buildsOf([{ tier: -1, builds: builds.toJSON() }], null).choices.traits).toMatchObject([
    { option: '7000401', games: 3 },
    { option: '7200501', games: 1 },
  ]);
});
