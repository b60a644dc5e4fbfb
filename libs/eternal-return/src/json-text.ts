/*
 * Finds and checks the parts of a JSON document without building its values, at a tenth of the
 * cost of parsing. A fault throws a SyntaxError, as in JSON.parse.
 */

/** UTF-8 JSON with one character for each byte: all of JSON's syntax is ASCII. */
export type JsonText = string & { readonly undecoded: unique symbol };

const PLAIN = String.raw`[^"\\\0-\x1f]*`;
const STRING = String.raw`"${PLAIN}(?:\\(?:["\\/bfnrt]|u[0-9a-fA-F]{4})${PLAIN})*"`;
const SCALAR = String.raw`-?(?:0|[1-9]\d*)(?:\.\d+)?(?:[eE][+-]?\d+)?|${STRING}|true|false|null`;
const KEY = String.raw`"[#-\[\]-\xff]*": ?`;

/** Matches a value as the game writes it: plain keys, and a space at most after `:` and `,`. */
function valuePattern(depth: number): string {
  if (depth === 0) return `(?:${SCALAR})`;
  const item = valuePattern(depth - 1);
  const array = String.raw`\[(?:${item}(?:, ?(?!\])|(?=\])))*\]`;
  const object = String.raw`\{(?:${KEY}${item}(?:, ?(?=")|(?=\})))*\}`;
  return `(?:${SCALAR}|${array}|${object})`;
}

/** Deep enough for a whole row. Anything deeper, or written otherwise, is walked item by item. */
const USUAL_VALUE = new RegExp(valuePattern(3), 'y');
const WORD_KEY = /"\w*"/y;
const ANY_KEY = new RegExp(STRING, 'y');

export function textOf(bytes: Buffer): JsonText {
  return bytes.toString('latin1') as JsonText;
}

export function parseText(text: string): unknown {
  return JSON.parse(/[^\0-\x7f]/.test(text) ? Buffer.from(text, 'latin1').toString() : text);
}

function matchEnd(pattern: RegExp, text: JsonText, at: number): number | undefined {
  pattern.lastIndex = at;
  return pattern.test(text) ? pattern.lastIndex : undefined;
}

export function skipSpace(text: JsonText, at: number): number {
  while (text[at] === ' ' || text[at] === '\n' || text[at] === '\r' || text[at] === '\t') at++;
  return at;
}

function fail(at: number): never {
  throw new SyntaxError(`Not JSON at byte ${at}`);
}

/** Steps over a bracket, colon or comma and the space after it. */
function after(mark: string, text: JsonText, at: number): number {
  return text[at] === mark ? skipSpace(text, at + 1) : fail(at);
}

export function valueEnd(text: JsonText, at: number): number {
  const end = matchEnd(USUAL_VALUE, text, at);
  if (end !== undefined) return end;
  const skip = (from: number): number => valueEnd(text, from);
  return text[at] === '[' ? eachItem(text, at, skip) : eachMember(text, at, skip);
}

/** Walks the array at `at`, and returns its end. `read` is given an item's start and returns its end. */
export function eachItem(
  text: JsonText,
  at: number,
  read: (at: number) => number,
  [open, close]: [string, string] = ['[', ']'],
): number {
  at = after(open, text, at);
  if (text[at] === close) return at + 1;
  for (;;) {
    at = skipSpace(text, read(at));
    if (text[at] === close) return at + 1;
    at = after(',', text, at);
  }
}

/**
 * For `eachMember`: passes over most members whose key does not match `wanted`, which must not
 * look past the key's closing quote.
 */
export function passOver(wanted: string): RegExp {
  return new RegExp(`(?:(?!"(?:${wanted}))${KEY}${valuePattern(2)}, ?(?="))*`, 'y');
}

/** As `eachItem`, for the values of an object. */
export function eachMember(
  text: JsonText,
  at: number,
  read: (at: number, key: string, keyAt: number) => number,
  unwanted?: RegExp,
): number {
  const readMember = (from: number): number => {
    const keyAt = (unwanted && matchEnd(unwanted, text, from)) ?? from;
    const wordEnd = matchEnd(WORD_KEY, text, keyAt);
    const keyEnd = wordEnd ?? matchEnd(ANY_KEY, text, keyAt) ?? fail(keyAt);
    const key = wordEnd
      ? text.slice(keyAt + 1, keyEnd - 1)
      : (parseText(text.slice(keyAt, keyEnd)) as string);
    return read(after(':', text, skipSpace(text, keyEnd)), key, keyAt);
  };
  return eachItem(text, at, readMember, ['{', '}']);
}
