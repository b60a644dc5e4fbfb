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

/** jsonb refuses some numbers far beyond a double's range. A counted `\d{24}` is far slower. */
const VAST_NUMBER = new RegExp(String.raw`\d[eE][+-]?\d\d\d|${'\\d'.repeat(24)}`);

/** NUL and lone surrogates, the only code points that JSON.stringify writes so. */
const UNSTORABLE_ESCAPE = /\\\\|\\u(?:0000|d[89a-f][0-9a-f]{2})/g;

/** A page has 10 and a game 24. Millions of tiny ones would stall a worker past its leases. */
const MAX_ROWS = 1000;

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
    this.gameId = readGameId(leadingId ? { gameId: Number(leadingId) } : this.#members.fields);
  }

  /** The keys that the site uses. */
  get fields(): WireRow {
    const { fields } = this.#members;
    // A repeated key must not give the row two ids.
    if (this.gameId !== null) fields.gameId = this.gameId;
    return fields;
  }

  /** The row as JSON that names nobody and that Postgres accepts. */
  archive(): Buffer {
    const text = this.#members.kept.join('');
    const bytes = Buffer.from(text, 'latin1');
    if (isUtf8(bytes) && !text.includes('\\u') && !VAST_NUMBER.test(text)) return bytes;
    const json = JSON.stringify(parseText(text));
    return Buffer.from(
      json.replace(UNSTORABLE_ESCAPE, (escape) => (escape === '\\\\' ? escape : '\ufffd')),
    );
  }

  get #members(): ReturnType<typeof readMembers> {
    return (this.#read ??= readMembers(this.#text));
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
    return eachItem(text, at, (rowAt) => {
      if (rows.length === MAX_ROWS) throw new RangeError(`More than ${MAX_ROWS} rows`);
      return readValue(rowAt, (row) => rows.push(new PageRow(row)));
    });
  });
  if (skipSpace(text, end) < text.length) throw new SyntaxError('Text after the JSON');
  return Object.fromEntries(members);
}
