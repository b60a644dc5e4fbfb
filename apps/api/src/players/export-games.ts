import { pipeline } from 'node:stream/promises';
import type { ExportQuery, ListedGame } from '@restat/contracts';
import { translator } from '@restat/languages/translator';
import { type Game, type Names, type Season, STATISTIC_NAMES } from '@restat/stats';
import compression from 'compression';
import { stringify } from 'csv-stringify/sync';
import type { Exchange } from '../http/mount-routes.ts';

interface Export {
  query: ExportQuery;
  nickname: string;
  /** Whether the history has every game that it can have. */
  complete: boolean;
  games: readonly ListedGame[];
  seasons: readonly Season[];
  names: Names | undefined;
}

const GAMES_PER_CHUNK = 200;
const SLOTS = ['weaponItem', 'chestItem', 'headItem', 'armItem', 'legItem'];
const FIGURES = [
  'gameId',
  'startedAt',
  'durationSeconds',
  'mode',
  'seasonId',
  'characterCode',
  'characterLevel',
  'weaponCode',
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
] as const satisfies (keyof Game)[];

/** A readable file leaves these out, since it has the names that they stand for. */
const CODES = ['seasonId', 'characterCode', 'weaponCode', 'playedInSeasonId'];

/** The cell of each column, by the column's name. */
type Columns = Record<string, (game: ListedGame) => unknown>;

const compress = compression();

/** Streams, so that a long history neither blocks other requests nor is held twice. */
export async function sendExport({ request, response }: Exchange, content: Export): Promise<void> {
  await new Promise((resolve) => compress(request, response, resolve));
  response.setHeader('History-Complete', String(content.complete));
  const suffix = content.complete ? 'games' : 'games-partial';
  response.attachment(
    `${content.nickname.replace(/[^\p{L}\p{N}]/gu, '_')}-${suffix}.${content.query.format}`,
  );
  // The only way for this to fail is a client that went away.
  await pipeline(
    content.query.format === 'csv' ? csvChunks(content) : jsonChunks(content),
    response,
  ).catch(() => {});
}

function* chunksOf(games: readonly ListedGame[]): Generator<[games: ListedGame[], first: boolean]> {
  for (let at = 0; at === 0 || at < games.length; at += GAMES_PER_CHUNK)
    yield [games.slice(at, at + GAMES_PER_CHUNK), at === 0];
}

function* jsonChunks({ games }: Export): Generator<string> {
  for (const [chunk, first] of chunksOf(games))
    yield (first ? '[' : ',') + JSON.stringify(chunk).slice(1, -1);
  yield ']';
}

function* csvChunks(content: Export): Generator<string> {
  const { style, language, timeZone } = content.query;
  const t = translator(language);
  const columns = style === 'readable' ? readableColumns(content) : dataColumns(content);
  const headings = Object.keys(columns).map((name) =>
    style === 'readable' ? t(`csv.${name}`, { defaultValue: name, timeZone }) : name,
  );
  // Without the BOM, Excel does not read the file as UTF-8.
  yield stringify([headings], { bom: true });
  const cells = Object.values(columns);
  for (const [chunk] of chunksOf(content.games))
    yield chunk.map((game) => cells.map((cell) => cell(game)).join(',') + '\n').join('');
}

/** Programs rely on these. Add a column at the end, so that no other moves. */
function dataColumns({ nickname, seasons, names }: Export): Columns {
  // Names are other people's text and repeat a lot. Figures are ours, and -35 is not a formula.
  const escaped = new Map<string, string>();
  const text = (name = ''): string => {
    if (!escaped.has(name))
      escaped.set(name, stringify([[name]], { escape_formulas: true, eof: false }));
    return escaped.get(name) ?? '';
  };
  const item = ({ equipment }: Game, slot: number): string => {
    const code = equipment.find((one) => one.slot === slot)?.code;
    return text(code === undefined ? '' : (names?.items[code] ?? String(code)));
  };
  const seasonNames = new Map<number | null, string>(
    seasons.map(({ id, number, preseason }) => [id, `${preseason ? 'pre-' : ''}${number}`]),
  );
  const fields = (keys: readonly (keyof Game)[]): Columns =>
    Object.fromEntries(keys.map((key) => [key, (game: Game) => game[key]]));
  return {
    nickname: () => text(nickname),
    ...fields(FIGURES),
    character: (game) => text(names?.characters[game.characterCode]),
    weapon: (game) => text(names?.weapons[game.weaponCode]),
    ...Object.fromEntries(SLOTS.map((name, slot) => [name, (game: Game) => item(game, slot)])),
    playedInSeasonId: (game) => game.playedInSeasonId,
    season: (game) => seasonNames.get(game.playedInSeasonId),
    // Those among the figures keep their places.
    ...fields(STATISTIC_NAMES),
  };
}

function readableColumns(content: Export): Columns {
  const { language, timeZone } = content.query;
  const t = translator(language);
  // Swedish writes 2026-03-14 21:05:00, which spreadsheets in any language read as a time.
  const times = new Intl.DateTimeFormat('sv', {
    dateStyle: 'short',
    timeStyle: 'medium',
    timeZone,
  });
  const kept = Object.entries(dataColumns(content)).filter(([name]) => !CODES.includes(name));
  return {
    ...Object.fromEntries(kept),
    startedAt: (game) => times.format(new Date(game.startedAt)),
    mode: (game) => t(`mode.${game.mode}`),
  };
}
