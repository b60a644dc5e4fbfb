/**
 * Text already encoded as UTF-8, one character a byte. V8 joins and sends such strings without
 * transcoding, which is most of the cost of a 90 KB page.
 */
export type Wire = string;

export function encode(text: string): Wire {
  return Buffer.from(text).toString('latin1');
}

/** A number that the API writes with a decimal point even when it is whole. */
export class Float {
  constructor(readonly value: number) {}
}

/** JSON in the API's style: a space after each `:` and `,`, and no `\u` for printable text. */
export function toWire(value: unknown): Wire {
  if (typeof value === 'string') return encode(JSON.stringify(value));
  if (typeof value !== 'object' || value === null) return String(value ?? null);
  if (value instanceof Float) {
    return Number.isInteger(value.value) ? `${value.value}.0` : String(value.value);
  }
  if (Array.isArray(value)) return `[${value.map(toWire).join(', ')}]`;
  const members = Object.entries(value)
    .filter(([, member]) => member !== undefined)
    .map(([key, member]) => `${toWire(key)}: ${toWire(member)}`);
  return `{${members.join(', ')}}`;
}

const KOREA_OFFSET_MS = 9 * 3_600_000;

/** `YYYY-MM-DDTHH:MM:SS` on Korean clocks. */
export function koreanTime(timeMs: number): string {
  return new Date(timeMs + KOREA_OFFSET_MS).toISOString().slice(0, 19);
}

/** A row's timestamp, whose millisecond digits repeat the seconds. */
export function wireTime(timeMs: number): Wire {
  const time = koreanTime(timeMs);
  return `"${time}.0${time.slice(-2)}+0900"`;
}
