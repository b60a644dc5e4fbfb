import Papa from 'papaparse';
import { cleanNickname, nicknameFault } from './nickname.ts';
import { bareName, joinWords, splitList, splitWords, withoutLabel } from './pasted-names.ts';
import {
  findTable,
  isNicknameHeading,
  isVagueHeading,
  type Row,
  type Table,
} from './pasted-table.ts';
import { PROBLEMS } from './problem.ts';

export const MAX_MEMBERS = 200;

/** Far more than a list of members needs, with a sheet's blank rows and other columns. */
const MAX_LINES = 2000;
const MAX_COLUMNS = 200;

/** A code block's fence, Excel's hint, and a rule. */
const FURNITURE = /^\s*(?:```\w*|"?sep=."?|[-|:=][-|:= ]{2,})\s*$/i;

export type Names = { nicknames: string[] } | { fault: string };

/** One way to read a pasted text. The `plain` one takes names as the docs tell scripts to write them. */
export type Reading = Names & { label: string; plain?: boolean };

interface Entry {
  place: string;
  text: string;
}

/**
 * The nicknames in an array or a pasted text, each once. Text that can be read in several ways gives
 * a fault, as a wrong guess would put a stranger in the group.
 */
export function readNicknameList(list: string | string[]): Names {
  if (Array.isArray(list))
    return namesOf(
      list.map((text, at) => ({ place: `Entry ${at + 1}`, text: cleanNickname(text) })),
    );
  const readings = readingsOf(list);
  const sure = readings.length === 1 ? readings[0] : readings.find(({ plain }) => plain);
  if (sure) return 'fault' in sure ? { fault: sure.fault } : { nicknames: sure.nicknames };
  const ways = readings.map(({ label }) => label).join('; ');
  return {
    fault: `This can be read in several ways (${ways}). Head the nicknames “Nickname”, or send an array`,
  };
}

/**
 * The ways to read a text from a chat, a document or a spreadsheet: one, unless it is ambiguous.
 * Those of `known` are nicknames, however much they look like headings.
 */
export function readingsOf(pasted: string, known: readonly string[] = []): Reading[] {
  const lines = pasted.split(/\r\n|[\n\r\u2028]/).map((line) => (FURNITURE.test(line) ? '' : line));
  if (lines.length > MAX_LINES)
    return [{ label: 'The text', fault: `The text has more than ${MAX_LINES} lines` }];
  const table = findTable(lines.join('\n'));
  return table ? tableReadings(table, lines) : listReadings(lines, known);
}

function tableReadings({ headings, rows, fault, prose }: Table, lines: string[]): Reading[] {
  if (fault) return [{ label: 'The table', fault }];
  const width = rows.reduce((most, { cells }) => Math.max(most, cells.length), 0);
  if (width > MAX_COLUMNS)
    return [{ label: 'The table', fault: `The table has more than ${MAX_COLUMNS} columns` }];
  const columns = Array.from({ length: width }, (_, at) => {
    const heading = headings?.[at];
    const entries = rows
      .map(({ place, cells }) => ({ place, text: bareName(cells[at] ?? '') }))
      .filter(({ text }) => text !== '' && text !== heading);
    const label = heading ? `Column “${heading}”` : `Column ${at + 1}`;
    const worded = entries.some(({ text }) => /\p{L}/u.test(text));
    return { heading: heading ?? '', worded, reading: { label, ...wordsOf(entries) } };
  });
  const named = columns.filter(({ heading }) => isNicknameHeading(heading));
  if (named.length > 0) return named.map(({ reading }) => reading);
  const candidates = columns.filter(({ worded }) => worded).map(({ reading }) => reading);
  if (headings && candidates.length > 0) return candidates;
  const all = { label: 'Every cell', plain: prose, ...wordsOf(entriesOf(listRows(lines))) };
  return [...candidates, all];
}

function listReadings(lines: string[], known: readonly string[]): Reading[] {
  const rows = listRows(lines);
  const [first, ...others] = entriesOf(rows);
  if (first && others.length === 0) {
    const words = splitWords(first.text).map((text) => ({ ...first, text }));
    const joined = joinWords(first.text);
    const each = { label: 'Each word is a nickname', plain: true, ...namesOf(words) };
    return joined ? [each, { label: `One nickname, ${joined}`, nicknames: [joined] }] : [each];
  }

  const whole = { label: 'Every line is a nickname', ...wordsOf(entriesOf(rows)) };
  // A sheet may have a title above its heading, and the title may speak of members too.
  const top = rows.slice(0, Math.min(4, rows.length - 1)).map(({ cells }) => cells.join(','));
  const at = top.findLastIndex(
    (text, index) =>
      !known.includes(text) &&
      (isNicknameHeading(text) || (isVagueHeading(text) && top.slice(0, index).every(isTitle))),
  );
  const heading = top[at];
  if (heading === undefined) return [whole];
  const below = { label: `“${heading}” is a heading`, ...wordsOf(entriesOf(rows.slice(at + 1))) };
  if (isTitle(heading) || (isNicknameHeading(heading) && top.slice(0, at).every(isTitle)))
    return [below];
  return [below, { ...whole, label: `“${heading}” is a nickname` }];
}

function isTitle(text: string): boolean {
  return /[\s:：]/.test(text);
}

/** The lines that have names, split at any separator that is not within quotes. */
function listRows(lines: string[]): Row[] {
  return lines
    .map((line, at) => {
      const [fields = []] = Papa.parse<string[]>(withoutLabel(line), { delimiter: ',' }).data;
      const cells = fields.flatMap((field) => (field.includes(',') ? field : splitList(field)));
      return { place: `Line ${at + 1}`, cells };
    })
    .filter(({ cells }) => cells.length > 0);
}

function entriesOf(rows: Row[]): Entry[] {
  return rows.flatMap(({ place, cells }) => cells.map((text) => ({ place, text })));
}

function wordsOf(entries: Entry[]): Names {
  const odd = entries.find(({ text }) => /[\s,]/.test(text));
  if (!odd) return namesOf(entries);
  const mark = /\s/.test(odd.text) ? 'space' : 'comma';
  return {
    fault: `${odd.place} has a ${mark} in “${odd.text.slice(0, 40)}”, which no nickname has`,
  };
}

function namesOf(entries: Entry[]): Names {
  const nicknames = new Set<string>();
  for (const { place, text } of entries.filter(({ text }) => text !== '')) {
    const fault = nicknameFault(text);
    if (fault) return { fault: `${place}: ${PROBLEMS[fault].title}` };
    nicknames.add(text);
  }
  if (nicknames.size > MAX_MEMBERS)
    return { fault: `The list has ${nicknames.size} nicknames, and a group holds ${MAX_MEMBERS}` };
  return { nicknames: [...nicknames] };
}
