import { execFileSync } from 'node:child_process';
import { mkdir, rm, symlink, truncate, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { temporaryFolder } from '@restat/testing';
import { expect, onTestFinished, test } from 'vitest';
import { listKit } from './list-kit.ts';

async function newKit() {
  const parent = await temporaryFolder('kit');
  onTestFinished(() => rm(parent, { recursive: true }));
  const kit = join(parent, 'Kit');
  await mkdir(join(kit, 'Item'), { recursive: true });
  for (const name of ['Bow.png', '._Bow.png', 'Notes.txt'])
    await writeFile(join(kit, 'Item', name), '');
  return kit;
}

test('what could hold the import up is refused with the reason, and the rest is listed', async () => {
  const kit = await newKit();
  execFileSync('mkfifo', [join(kit, 'Pipe.png')]);
  await writeFile(join(kit, 'Large.png'), '');
  await truncate(join(kit, 'Large.png'), 33 * 2 ** 20);
  await mkdir(join(kit, '../Elsewhere'));
  await writeFile(join(kit, '../Elsewhere/Frenzy.png'), '');
  const links = {
    Loadout: '../Elsewhere',
    'Loadout/Back': kit,
    'Item/Up': '../..',
    'Self.png': 'Self.png',
    'Gone.png': 'Nowhere.png',
  };
  for (const [path, target] of Object.entries(links)) await symlink(target, join(kit, path));

  const { images, refused } = await listKit(kit);
  expect(images.sort()).toEqual(['Kit/Item/Bow.png', 'Kit/Loadout/Frenzy.png']);
  expect(Object.fromEntries(refused.map(({ path, reason }) => [path, reason]))).toEqual({
    'Kit/Pipe.png': 'not an ordinary file',
    'Kit/Large.png': 'over 32 MB',
    'Kit/Loadout/Back': 'a link back to a folder that holds it',
    'Kit/Item/Up': 'a link back to a folder that holds it',
    'Kit/Self.png': 'a loop of links',
    'Kit/Gone.png': 'nothing is there',
  });
});

test('what is not a kit is refused whole', async () => {
  const kit = await newKit();
  await expect(listKit(kit, 3)).rejects.toThrow('holds over 3 files and folders');
  await expect(listKit(join(kit, 'Missing'))).rejects.toThrow('Missing: nothing is there');
  await expect(listKit(join(kit, 'Item/Notes.txt'))).rejects.toThrow('Unpack the kit');
});
