import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import type { Service } from '../api/service.ts';
import type { Wire } from '../wire.ts';
import type { Account, RecordedRow } from '../world/account.ts';

export interface Replay {
  /** The folder's pages in date order, such as `user-games/2025-11-28.json`. */
  pages: string[];
  /** Adds a page's rows to its player's list. */
  release: (page: string) => void;
}

type Recording = NonNullable<Account['recording']>;

function filesIn(folder: string, subfolder: string, ending = '.json'): string[] {
  if (!existsSync(join(folder, subfolder))) return [];
  const names = readdirSync(join(folder, subfolder)).filter((name) => name.endsWith(ending));
  return names.sort().map((name) => `${subfolder}/${name}`);
}

function parse<T>(wire: Wire): T {
  return JSON.parse(Buffer.from(wire, 'latin1').toString()) as T;
}

/** Cuts the rows out of a page as they were written; parsing them would turn `0.0` into `0`. */
function splitRows(page: Wire): Wire[] {
  const rows: Wire[] = [];
  let depth = 0;
  let start = 0;
  for (const { 0: token, index } of page.matchAll(/"(?:[^"\\]|\\.)*"|[{}]/g)) {
    if (token === '{' && ++depth === 2) start = index;
    if (token === '}' && depth-- === 2) rows.push(page.slice(start, index + 1));
  }
  return rows;
}

/** Serves a folder's recordings at once, apart from `user-games/`, which waits to be released. */
export function startReplay(service: Service, folder: string): Replay {
  const { world, tokens, texts, recordedGames, recordedTables } = service;
  const read = (file: string): Wire => readFileSync(join(folder, file), 'latin1').trimEnd();
  const unzip = (file: string): Wire =>
    gunzipSync(readFileSync(join(folder, file))).toString('latin1');
  const pages = filesIn(folder, 'user-games');
  if (pages.length === 0) throw new Error(`${folder} has no user-games/*.json to replay`);

  function recordedPlayer(nickname: string): { account: Account; recording: Recording } {
    const account = world.find(nickname) ?? world.addAccount(nickname);
    account.recording ??= { rows: [], tokens: [], lookups: 0 };
    return { account, recording: account.recording };
  }

  for (const file of filesIn(folder, 'games')) {
    recordedGames.set(Number(basename(file, '.json')), read(file));
  }
  for (const file of filesIn(folder, 'static')) {
    recordedTables.set(basename(file, '.json'), read(file));
  }
  for (const file of filesIn(folder, 'tables', '.json.gz')) {
    const body = `{"code": 200, "message": "Success", "data": ${unzip(file)}}`;
    recordedTables.set(basename(file, '.json.gz'), body);
  }
  for (const file of filesIn(folder, 'tables', '.txt.gz')) {
    texts.recorded.set(basename(file, '.txt.gz'), unzip(file));
  }
  for (const file of filesIn(folder, 'lookups')) {
    const { user } = parse<{ user: { nickname: string; userId: string } }>(read(file));
    const { account, recording } = recordedPlayer(user.nickname);
    recording.tokens.push(user.userId);
    tokens.adopt(user.userId, account);
  }

  function release(page: string): void {
    for (const wire of splitRows(read(page))) {
      const { nickname, gameId } = parse<{ nickname: string; gameId: number }>(wire);
      const { recording } = recordedPlayer(nickname);
      const rows: RecordedRow[] = recording.rows.filter((row) => row.gameId !== gameId);
      recording.rows = [...rows, { gameId, wire }].sort((a, b) => b.gameId - a.gameId);
    }
  }

  return { pages, release };
}
