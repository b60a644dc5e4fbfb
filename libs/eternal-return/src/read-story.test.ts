import fc from 'fast-check';
import { expect, it } from 'vitest';
import { readStory } from './read-story.ts';

it('reads each kind of knock-down, in order', () => {
  const row = {
    ...{ killer: 'player', killerCharacter: 'LiDailin', killerWeapon: 'Glove', placeOfDeath: '10' },
    ...{ killer2: 'wildAnimal', killerCharacter2: 'Bear', killerWeapon2: '', placeOfDeath2: '0' },
    ...{ killer3: 'restrictedArea', killerCharacter3: 'None', placeOfDeath3: '1000' },
  };
  expect(readStory(row).killedBy).toEqual([
    { by: 'player', killer: 'LiDailin', weaponCode: 1, areaCode: 10 },
    { by: 'animal', killer: 'Bear', weaponCode: null, areaCode: null },
    { by: 'restrictedArea', killer: null, weaponCode: null, areaCode: 1000 },
  ]);
});

it('counts as deaths only the knock-downs that the game does', () => {
  const row = { killer: 'player', killer2: 'player', killer3: 'player', playerDeaths: 2 };
  const { killedBy, deathsTo } = readStory({ ...row, deathDetails: '{"22":1,"53":1}' });
  expect(killedBy).toHaveLength(3);
  expect(deathsTo).toEqual([
    { characterCode: 22, deaths: 1 },
    { characterCode: 53, deaths: 1 },
  ]);
});

it('gives a survivor no death, and a bot no party', () => {
  expect(readStory({ killer: '', preMade: 0, serverName: 'Asia3' })).toEqual({
    server: 'Asia3',
    averageRp: null,
    partySize: null,
    gambit: false,
    killedBy: [],
    deathsTo: [],
  });
});

it('never fails, whatever a row holds', () => {
  const keys = [
    'killer',
    'killerCharacter',
    'killerWeapon',
    'placeOfDeath',
    'mmrAvg',
    'deathDetails',
    'preMade',
  ];
  fc.assert(
    fc.property(
      fc.dictionary(fc.constantFrom(...keys), fc.jsonValue()),
      (row) => readStory(row).killedBy.length <= 1,
    ),
    { seed: 1, examples: [[{ placeOfDeath: { toString: 1, valueOf: 1 } }]] },
  );
});
