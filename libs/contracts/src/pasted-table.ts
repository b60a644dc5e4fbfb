import Papa from 'papaparse';
import { bareName, PEOPLE } from './pasted-names.ts';

/** In the order in which they are tried: a comma is the likeliest to stand inside a cell. */
const DELIMITERS = ['\t', ';', '|', ','];

const NICKNAME_HEADING =
  /^(?:(?:ingame|game|er)?nicknames?|(?:in)?game(?:names?|id)|ign|(?:인게임|게임)?닉네임|(?:ゲーム内)?ニックネーム|ゲーム内名|プレイヤー名|(?:游戏|遊戲)?(?:昵称|暱稱)|游戏(?:名|id))$/i;
const SUMS = /^(?:total|sum|합계|合計|合计|总计)[-\d\s,.:%]*$/i;

export interface Row {
  place: string;
  cells: string[];
}

export interface Table {
  headings?: string[];
  /** Those below the headings. */
  rows: Row[];
  /** It has a space after each comma, so it may as well be a list that runs over several lines. */
  prose: boolean;
  fault?: string;
}

/** Whether this can head nothing but nicknames. */
export function isNicknameHeading(text: string): boolean {
  return NICKNAME_HEADING.test(text.replace(/[\s_:：-]/g, ''));
}

/** "Name" may head people's own names, and "Player" may be a nickname. "PlayerOne" is no heading. */
export function isVagueHeading(text: string): boolean {
  return text.split(/[\s_:：]+/).some((word) => PEOPLE.exec(word)?.[0] === word);
}

/** Null unless the text has several columns and several rows. */
export function findTable(text: string): Table | null {
  const tables = DELIMITERS.flatMap((delimiter) => parseTable(text, delimiter) ?? []);
  return tables.find(({ headings }) => headings) ?? tables[0] ?? null;
}

function parseTable(text: string, delimiter: string): Table | null {
  const { data, errors } = Papa.parse<string[]>(text, { delimiter, newline: '\n' });
  const all = data
    .map((cells, at) => ({ place: `Line ${at + 1}`, cells: cells.map(bareName) }))
    .filter(({ cells }) => cells.some(Boolean));
  const wide = all.filter(({ cells }) => cells.filter(Boolean).length > 1);
  const head =
    wide.slice(0, 5).find(({ cells }) => cells.some(isNicknameHeading)) ??
    wide
      .slice(0, 1)
      .find(({ cells }) => cells.some(isVagueHeading) && !/[:：]/.test(cells[0] ?? ''));
  const rows = head ? all.slice(all.indexOf(head) + 1) : all;
  const [error] = errors;
  if (head?.cells.some(isNicknameHeading) && rows.length === 0)
    return { headings: head.cells, rows, prose: false, fault: 'The table has only its headings' };
  if (head ? rows.length === 0 && !error : wide.length < 2) return null;
  if (SUMS.test(rows.at(-1)?.cells.join(' ').trim() ?? '')) rows.pop();
  return {
    headings: head?.cells,
    rows,
    prose: delimiter === ',' && !/,\S/.test(text),
    fault: error && `Line ${(error.row ?? 0) + 1} has a quotation mark that is not closed`,
  };
}
