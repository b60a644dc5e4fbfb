import { isUtf8 } from 'node:buffer';
import {
  eachItem,
  eachMember,
  type JsonText,
  parseText,
  passOver,
  skipSpace,
  textOf,
  valueEnd,
} from './json-text.ts';
import { readGameId, USED_KEYS, type WireRow } from './wire-row.ts';

/** Nicknames (`killDetail` is the killer's; `killDetails` counts characters) and account ids. */
const PERSONAL_KEY = /nickname|userNum|userCode|userId|^uid$|^killDetail\d*$/i;

/** Stops at every used or personal key, and a few more. */
const UNWANTED = passOver(
  `(?:${USED_KEYS.join('|')})"|[uU][iI][dD]"|[^"]*?(?:${['nickname', 'user', 'killDetail'].map(anyCase).join('|')})`,
);
const USED = new Set(USED_KEYS);

/** Every row so far has begun with these two members. */
const LEADING_ID = /^\{ ?"nickname": ?"[^"\\]*", ?"gameId": ?(\d+),/;

/** jsonb refuses NUL and lone surrogates. The first two are matched only to be left alone. */
const ESCAPE = /(\\\\|\\ud[89ab]..\\ud[c-f]..)|\\u(?:0000|d[89a-f]..)/gi;

function anyCase(word: string): string {
  return word.replace(/./g, (letter) => `[${letter.toLowerCase()}${letter.toUpperCase()}]`);
}

/**
 * A row of a page, checked but read only on demand. Most rows of a page are known already, and of
 * the others the site uses one key in twelve.
 */
export class PageRow {
  readonly gameId: number | null;
  readonly #text: JsonText;
  #read: { fields: WireRow; kept: string[] } | undefined;

  constructor(text: JsonText) {
    this.#text = text.startsWith('{') ? text : ('{}' as JsonText);
    const leadingId = LEADING_ID.exec(text)?.[1];
    this.gameId = readGameId(leadingId ? { gameId: Number(leadingId) } : this.fields);
  }

  /** The keys that the site uses. */
  get fields(): WireRow {
    return (this.#read ??= readMembers(this.#text)).fields;
  }

  /** The row as JSON that names nobody and that Postgres accepts. */
  archive(): Buffer {
    let json = (this.#read ??= readMembers(this.#text)).kept.join('');
    if (json.includes('\\u')) json = json.replace(ESCAPE, (_, fine?: string) => fine ?? '\\ufffd');
    const bytes = Buffer.from(json, 'latin1');
    return isUtf8(bytes) ? bytes : Buffer.from(bytes.toString());
  }
}

/** `kept` is the text around the personal members. */
function readMembers(text: JsonText): { fields: WireRow; kept: string[] } {
  const used: string[] = [];
  const kept: string[] = [];
  let keptFrom = 0;
  const read = (at: number, key: string, keyAt: number): number => {
    const end = valueEnd(text, at);
    if (USED.has(key)) used.push(text.slice(keyAt, end));
    if (PERSONAL_KEY.test(key)) {
      kept.push(text.slice(keptFrom, keyAt));
      const next = skipSpace(text, end);
      keptFrom = text[next] === ',' ? skipSpace(text, next + 1) : next;
    }
    return end;
  };
  eachMember(text, 0, read, UNWANTED);
  const rest = text.slice(keptFrom);
  // If the last member went, so must the comma before it.
  const parts = rest === '}' ? [kept.join('').trimEnd().replace(/,$/, ''), rest] : [...kept, rest];
  return { fields: parseText(`{${used.join()}}`) as WireRow, kept: parts };
}

/** As JSON.parse of a reply, but with each item of `userGames` as a PageRow. */
export function parsePage(body: Buffer): Record<string, unknown> {
  const text = textOf(body);
  const members: [string, unknown][] = [];
  const readValue = (at: number, use: (value: JsonText) => unknown): number => {
    const end = valueEnd(text, at);
    use(text.slice(at, end) as JsonText);
    return end;
  };
  const end = eachMember(text, skipSpace(text, 0), (at, key) => {
    if (key !== 'userGames' || text[at] !== '[') {
      return readValue(at, (value) => members.push([key, parseText(value)]));
    }
    const rows: PageRow[] = [];
    members.push([key, rows]);
    return eachItem(text, at, (rowAt) => readValue(rowAt, (row) => rows.push(new PageRow(row))));
  });
  if (skipSpace(text, end) < text.length) throw new SyntaxError('Text after the JSON');
  return Object.fromEntries(members);
}
