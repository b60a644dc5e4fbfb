import { pipeline } from 'node:stream/promises';
import type { Game, Names } from '@restat/stats';
import compression from 'compression';
import { stringify } from 'csv-stringify/sync';
import type { Exchange } from '../http/mount-routes.ts';

interface Export {
  format: 'csv' | 'json';
  nickname: string;
  games: readonly Game[];
  names: Names | undefined;
}

const GAMES_PER_CHUNK = 200;
const SLOTS = ['weaponItem', 'chestItem', 'headItem', 'armItem', 'legItem'];
const COLUMNS = [
  'nickname',
  'gameId',
  'startedAt',
  'durationSeconds',
  'mode',
  'seasonId',
  'characterCode',
  'character',
  'characterLevel',
  'weaponCode',
  'weapon',
  'placement',
  'won',
  'escaped',
  'gaveUp',
  'kills',
  'deaths',
  'assists',
  'teamKills',
  'damage',
  'rpChange',
  'rpAfter',
  ...SLOTS,
];

const compress = compression();

/** Streams, so that a long history neither blocks other requests nor is held twice. */
export async function sendExport({ request, response }: Exchange, content: Export): Promise<void> {
  await new Promise((resolve) => compress(request, response, resolve));
  response.attachment(
    `${content.nickname.replace(/[^\p{L}\p{N}]/gu, '_')}-games.${content.format}`,
  );
  // The only way for this to fail is a client that went away.
  await pipeline(
    content.format === 'csv' ? csvChunks(content) : jsonChunks(content),
    response,
  ).catch(() => {});
}

function* chunksOf(games: readonly Game[]): Generator<[games: Game[], first: boolean]> {
  for (let at = 0; at === 0 || at < games.length; at += GAMES_PER_CHUNK)
    yield [games.slice(at, at + GAMES_PER_CHUNK), at === 0];
}

function* jsonChunks({ games }: Export): Generator<string> {
  for (const [chunk, first] of chunksOf(games))
    yield (first ? '[' : ',') + JSON.stringify(chunk).slice(1, -1);
  yield ']';
}

function* csvChunks({ nickname, games, names }: Export): Generator<string> {
  for (const [chunk, first] of chunksOf(games)) {
    const records = chunk.map((game) => ({
      ...game,
      ...Object.fromEntries(
        game.equipment.map(({ slot, code }): [string, string | number] => [
          SLOTS[slot] ?? '',
          names?.items[code] ?? code,
        ]),
      ),
      nickname,
      character: names?.characters[game.characterCode],
      weapon: names?.weapons[game.weaponCode],
    }));
    yield stringify(records, {
      columns: COLUMNS,
      header: first,
      // Without it Excel does not read the file as UTF-8.
      bom: first,
      escape_formulas: true,
      // A negative number is not a formula.
      cast: {
        boolean: String,
        number: (number) => ({ value: String(number), escape_formulas: false }),
      },
    });
  }
}
