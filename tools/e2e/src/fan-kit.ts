import { mkdir, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import type { Names } from '@restat/stats';
import type { Page } from 'playwright-core';

type Named = Pick<Names, 'characters' | 'weapons' | 'items' | 'traits' | 'tacticalSkills'>;

/** The paths that the fan kit is reported to have in its newer layout. No number in it is a code. */
export function kitPaths({ characters, weapons, items, traits, tacticalSkills }: Named): string[] {
  const number = (value: number): string => String(value).padStart(3, '0');
  const files = (folder: string, names: Record<string, string>): string[] =>
    Object.values(names).map((name, index) => `${folder}/${number(index + 1)}. ${name}.png`);
  return [
    ...Object.values(characters).flatMap((name, index) =>
      [
        `01. Default/${name}_Mini_00.png`,
        `01. Default/${name}_Full_00.png`,
        ...[...'PQWER'].map((key) => `Skill Icon/${name}_${key}.png`),
      ].map((file) => `01. Character/${number(index + 1)}. ${name}/${file}`),
    ),
    ...files('02. Ingame_Image/01. Weapons/00. Weapon Group', weapons),
    ...files('02. Ingame_Image/02. Armor/01. Chest', items),
    ...files('02. Ingame_Image/07. Loadout/01. Havoc', traits),
    ...files('02. Ingame_Image/07. Loadout/05. Tactical Skills', tacticalSkills),
  ];
}

/** A face of 300 by 400, or a star of 256 by 142 on a clear ground, in a colour of its own. */
const DRAW = `(path, index) => {
  const isFace = path.includes('_Mini_');
  const canvas = document.createElement('canvas');
  [canvas.width, canvas.height] = isFace ? [300, 400] : [256, 142];
  const pen = Object.assign(canvas.getContext('2d'), { textAlign: 'center', textBaseline: 'middle' });
  pen.fillStyle = path.includes('Weapon Group') ? 'white' : 'hsl(' + index * 47 + ' 60% 60%)';
  pen.font = isFace ? '320px sans-serif' : '170px sans-serif';
  pen.fillText(isFace ? '☻' : '★', canvas.width / 2, canvas.height / 2);
  return canvas.toDataURL().split(',')[1];
}`;

export async function writeKit(folder: string, paths: string[], easel: Page): Promise<void> {
  const images = await easel.evaluate<string[]>(`${JSON.stringify(paths)}.map(${DRAW})`);
  for (const [index, path] of paths.entries()) {
    await mkdir(dirname(join(folder, path)), { recursive: true });
    await writeFile(join(folder, path), images[index]!, 'base64');
  }
}
