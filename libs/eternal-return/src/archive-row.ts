import type { WireRow } from './wire-row.ts';

/** Nicknames (`killDetail` is the killer's; `killDetails` counts characters) and account ids. */
const PERSONAL_KEY = /nickname|userNum|userCode|userId|^uid$|^killDetail\d*$/i;

/** jsonb refuses NUL and lone surrogates, the only code points that JSON.stringify writes so. */
const UNSTORABLE_ESCAPE = /\\\\|\\u(?:0000|d[89a-f][0-9a-f]{2})/g;

/** A row as JSON that names nobody and that Postgres accepts. */
export function archiveRow(wire: WireRow): string {
  // Hidden in place and put back: copying a row's 300 keys would triple the cost.
  const personal: WireRow = {};
  for (const key of Object.keys(wire)) {
    if (PERSONAL_KEY.test(key)) [personal[key], wire[key]] = [wire[key], undefined];
  }
  const json = JSON.stringify(wire);
  Object.assign(wire, personal);
  if (!json.includes('\\u')) return json;
  return json.replace(UNSTORABLE_ESCAPE, (escape) => (escape === '\\\\' ? escape : '\ufffd'));
}
