import { LRUCache } from 'lru-cache';
import type { WireRow } from './wire-row.ts';

/** Nicknames (`killDetail` is the killer's; `killDetails` counts characters) and account ids. */
const PERSONAL_KEY = /nickname|userNum|userCode|userId|^uid$|^killDetail\d*$/i;
const personal = new LRUCache<string, boolean>({
  max: 2000,
  memoMethod: (key) => PERSONAL_KEY.test(key),
});

/** jsonb refuses NUL and lone surrogates, the only code points that JSON.stringify writes so. */
const UNSTORABLE_ESCAPE = /\\\\|\\u(?:0000|d[89a-f][0-9a-f]{2})/g;

/** A row as JSON that names nobody and that Postgres accepts. */
export function archiveRow(wire: WireRow): string {
  const kept = { ...wire };
  for (const key of Object.keys(kept)) if (personal.memo(key)) kept[key] = undefined;
  const json = JSON.stringify(kept);
  if (!json.includes('\\u')) return json;
  return json.replace(UNSTORABLE_ESCAPE, (escape) => (escape === '\\\\' ? escape : '\ufffd'));
}
