import { readFile, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { temporaryFolder } from '@restat/testing';
import { afterAll, expect, test } from 'vitest';
import { kitPaths, writeKit } from '../fan-kit.ts';
import { sharedSite } from './site.ts';
import { eventually, expectCount, expectSoundPage } from './visitor.ts';

const site = sharedSite({ roles: ['api', 'worker'] });
const folder = await temporaryFolder('kit');
afterAll(() => rm(folder, { recursive: true }));

const catalog = async () => (await site.stack.site.get('/api/catalog')).body;
const only = (names, codes) => Object.fromEntries(codes.map((code) => [code, names[code]]));
const sizeOf = (image) =>
  eventually(() => image.evaluate((one) => [one.naturalWidth, one.naturalHeight]));

test('an imported kit shows on a running site, and what it lacks keeps its name', async () => {
  await site.addStored('Painted', { games: 1 });
  const [game] = (await site.stack.site.get('/api/players/Painted/games')).body.games;
  const [painted, damaged] = game.equipment.map(({ code }) => code);
  const names = await catalog();
  const page = await site.visit('/players/Painted');
  await page.locator('.game-row .portrait').waitFor();
  await expectCount(page.locator('.artwork'), 0);

  const kit = join(folder, 'Eternal Return Fankit');
  const paths = kitPaths({
    characters: only(names.characters, [game.characterCode]),
    weapons: only(names.weapons, [game.weaponCode]),
    items: only(names.items, [painted, damaged]),
    traits: {},
    tacticalSkills: {},
  });
  const strays = ['Item/04. Summon/001. No Such Thing.png', 'Item/04. Summon/._001. Hidden.png'];
  await writeKit(kit, [...paths, ...strays], page);
  const cut = paths.find((path) => path.endsWith(`. ${names.items[damaged]}.png`));
  await writeFile(join(kit, cut), (await readFile(join(kit, cut))).subarray(0, 600));

  const { code, output } = await site.stack.restat(['art', 'import', kit]);
  expect(output).toContain(`Not matched (1):\n  Eternal Return Fankit/${strays[0]}\n`);
  expect(output).toContain(`Refused (1):\n  Eternal Return Fankit/${cut}: not a whole image\n`);
  expect(output).toMatch(/Characters +1 of \d+\n[^]*Skills +5\n/);
  expect(code).toBe(0);

  await eventually(async () => (await catalog()).pictures?.codes.item).toContain(String(painted));
  await page.reload();
  const portrait = page.locator('.game-row .portrait img');
  await sizeOf(portrait).toEqual([160, 160]);
  await sizeOf(page.locator('.game-row .artwork-item')).toEqual([96, 53]);
  await page.locator('.game-row').getByText(names.items[damaged]).waitFor();
  await expectSoundPage(page);
  const { headers } = await fetch(site.stack.url + (await portrait.getAttribute('src')));
  expect(headers.get('content-type')).toBe('image/webp');
  expect(headers.get('cache-control')).toContain('immutable');

  // A part of a kit adds to what is there.
  await writeKit(folder, ['Tiers/Gold.png'], page);
  const added = await site.stack.restat(['art', 'import', join(folder, 'Tiers')]);
  expect(added.output).toMatch(/Characters +1 of[^]*Tiers +1 of 10, without Iron, /);

  await site.stack.restat(['art', 'clear']);
  await eventually(async () => (await catalog()).pictures.codes).toEqual({});
  expect((await fetch(`${site.stack.url}/art/item/${painted}.webp`)).status).toBe(404);
});
