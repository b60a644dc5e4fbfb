import fc from 'fast-check';
import Papa from 'papaparse';
import { expect, test } from 'vitest';
import { readingsOf, readNicknameList } from './nickname-list.ts';

const NAMES = ['Ann', '달빛', '20471'];

test.each([
  ['lines', 'Ann\n달빛\n20471'],
  ['Windows lines, a BOM and blank rows', '\ufeffAnn\r\n\r\n달빛\r\n20471\r\n'],
  ['commas', 'Ann, 달빛,20471,'],
  ['commas over several lines', 'Ann, 달빛,\n20471.'],
  ['mixed separators', 'Ann\t달빛\n20471'],
  ['full-width commas and spaces', 'Ann、\u3000달빛，20471'],
  ['one line of words', 'Ann 달빛  20471'],
  ['a row of a spreadsheet', 'Ann\t달빛\t20471\n'],
  ['mentions', '@Ann @달빛 @20471'],
  ['bullets', '- Ann\n* **달빛**\n• 20471'],
  ['a numbered list', '1. Ann\n2)달빛\n3. 20471'],
  ['a list from Word', '1.\tAnn\n2.\t달빛\n•\t20471'],
  ['a code block', '```text\nAnn\n달빛\n20471\n```'],
  ['Markdown', '| Nickname | RP |\n|---|--:|\n| Ann | 1 |\n| 달빛 | 2 |\n| 20471 | 3 |'],
  ['an export with sums', 'sep=,\nnickname,rp\nAnn,1\n달빛,2\n20471,3\nTotal,6'],
  ['JSON', '["Ann", "달빛", "20471"]'],
  [
    'decomposed Hangul and invisible characters',
    `Ann\u200b\n${'달빛'.normalize('NFD')}\n\u00a020471`,
  ],
  ['repeats', 'Ann\n달빛\nAnn\n20471'],
  ['a heading', 'Members:\nAnn\n달빛\n20471'],
  ['a table', 'Our team\t\n\nName\tNickname\nAnn Lee\tAnn\n\t달빛\nJo\t20471'],
  ['CSV', '"닉네임";"티어"\n"Ann";"Gold 2"\n"달빛";""\n"20471";"Iron"'],
  [
    'links to profiles',
    'https://a.example/players/Ann?x=1\nhttp://b.example/er/players/%EB%8B%AC%EB%B9%9B/\n20471',
  ],
  ['a label', 'Members: Ann, 달빛, 20471'],
  ['slashes', 'Ann / 달빛/20471'],
  ['real names beside', 'Name\tIn-game name\nKim\tAnn\nLee\t달빛\nJo\t20471'],
  ['commas in cells', 'Role\tRP\tIGN\nTank, Support\t5,432\tAnn\nTank\t1,000\t달빛\n\t\t20471'],
  ['quoted cells', 'Note,Nickname\n"Tank, ""main""\nSupport",Ann\n"5,432","달빛"\n,20471'],
  ['a title of one word', 'Owls,\n,\n名前,ニックネーム\n太郎,Ann\n花子,달빛\n次郎,20471'],
  ['a Chinese heading', '昵称\nAnn\n달빛\n20471'],
  ['a title above one column', 'Our members\n\nNickname\nAnn\n달빛\n20471'],
  ['one column of words', 'Player,RP\nAnn,1\n달빛,2\n20471,3'],
  ['an array', [' Ann', '', '달빛', '20471', 'Ann']],
])('reads %s', (_, list) => {
  expect(readNicknameList(list)).toEqual({ nicknames: NAMES });
});

test('takes a word that could be a heading for a nickname below the first', () => {
  expect(readNicknameList('Ann\nPlayer\nBob')).toEqual({ nicknames: ['Ann', 'Player', 'Bob'] });
});

test('keeps a member whose nickname looks like a heading', () => {
  for (const name of ['Player', 'Nickname'])
    expect(readingsOf(`${name}\nAnn`, [name])).toMatchObject([{ nicknames: [name, 'Ann'] }]);
  expect(readNicknameList('PlayerOne\nAnn')).toEqual({ nicknames: ['PlayerOne', 'Ann'] });
});

test.each([
  ['Player\nAnn', ['Ann', 'Player Ann']],
  ['Name\tDiscord\nKim\tann_k', ['Kim', 'ann_k']],
  ['Nickname,In-game name\nAnnie,Ann', ['Annie', 'Ann']],
  ['Ann\tGold\t1\nBob\tIron\t2', ['Ann Bob', 'Gold Iron', 'Ann Gold 1 Bob Iron 2']],
  ['Ann,Gold\nBob,Iron', ['Ann Bob', 'Gold Iron', 'Ann Gold Bob Iron']],
])('does not choose between the readings of %j', (text, readings) => {
  expect(readingsOf(text).map(({ nicknames }) => nicknames.join(' '))).toEqual(readings);
  expect(readNicknameList(text).fault).toMatch(/several ways/);
});

test.each([
  ['Ann, Bob\nCid, Dee', ['Ann', 'Bob', 'Cid', 'Dee']],
  ['Night Owl', ['Night', 'Owl']],
])('asks a person about %j, and takes it from a script as a plain list', (text, nicknames) => {
  expect(readingsOf(text).length).toBeGreaterThan(1);
  expect(readNicknameList(text)).toEqual({ nicknames });
});

test('reads the column of nicknames, whatever the other cells hold', () => {
  const cell = fc.string({ unit: fc.constantFrom(...'ab5 ,;|\t"\n/') });
  const others = fc.array(fc.tuple(cell, cell), { minLength: 3, maxLength: 3 });
  fc.assert(
    fc.property(others, fc.constantFrom('\t', ',', ';'), (cells, delimiter) => {
      const rows = cells.map(([left, right], at) => [left, NAMES[at], right]);
      const sheet = Papa.unparse([['Name', 'Nickname', 'Notes'], ...rows], { delimiter });
      expect(readNicknameList(sheet)).toEqual({ nicknames: NAMES });
    }),
    { seed: 1, numRuns: 300 },
  );
});

test.each([
  ['Nickname,Note\nAnn,"open\nBob,x', /^Line 2 has a quotation mark/],
  ['Nickname,RP', /only its headings/],
  ['a,b\n'.repeat(2001), /more than 2000 lines/],
  ['Ann\n"5,432"', /^Line 2 has a comma/],
  ['Name\tNickname\nKim\tNight Owl', /^Line 2 has a space/],
  ['Ann\n\nBob (captain)', /^Line 3 has a space/],
  [`Ann\n${'x'.repeat(33)}`, /^Line 2: .* longer than 32/],
  [['Ann', 'B\0b'], /^Entry 2: .* control character/],
  [Array.from({ length: 201 }, (_, index) => `P${index}`), /201 nicknames.* 200/],
])('names what is wrong with list %#', (list, fault) => {
  expect(readNicknameList(list).fault).toMatch(fault);
});
