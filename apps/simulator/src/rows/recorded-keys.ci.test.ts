import { readdirSync, readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { ROW_KEYS } from './row-keys.ts';

const RECORDED = new URL('../../../../../shared/eternal-return/recorded/', import.meta.url);

/** The game added these after the recordings were made, so only the notes on its API vouch for them. */
const NEWER_KEYS = ['isInnocentGiveUp', 'innocentGiveUp', 'gambit', 'mmrGainGambit', 'userCode'];

function keysIn(kind) {
  const folder = new URL(`${kind}/`, RECORDED);
  return readdirSync(folder)
    .flatMap((file) => JSON.parse(readFileSync(new URL(file, folder), 'utf8')).userGames)
    .flatMap(Object.keys);
}

it("has only keys that the game's recorded rows have", () => {
  const recorded = new Set(['games', 'user-games'].flatMap(keysIn));
  expect(Object.keys(ROW_KEYS).filter((key) => !recorded.has(key))).toEqual(NEWER_KEYS);
  const notes = readFileSync(new URL('../API.md', RECORDED), 'utf8');
  for (const key of NEWER_KEYS) expect(notes).toContain(`\`${key}\``);
});
