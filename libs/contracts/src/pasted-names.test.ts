import { expect, test } from 'vitest';
import { splitSearch } from './pasted-names.ts';

test.each([
  'Ann / 달빛 / 20471',
  'Members: Ann, 달빛, 20471',
  'Ann,달빛, 20471,',
  '\ufeffAnn\r\n\r\n달빛\r\n20471\r\n',
  'Ann、\u3000달빛，20471',
  '@Ann\t"달빛" | `20471` Ann',
  '1. Ann 2)달빛 3. 20471',
  '- Ann - **달빛** • 20471',
  `Ann\u200b, ${'달빛'.normalize('NFD')},\u00a020471`,
  'https://a.example/players/Ann?x=1,http://a.example/players/%EB%8B%AC%EB%B9%9B, 20471',
])('splits %j', (typed) => {
  expect(splitSearch(typed)).toEqual(['Ann', '달빛', '20471']);
});

test.each([
  [' Ann, ', ['Ann']],
  [' -Ann. ', ['-Ann.']],
  [' , ', []],
  ['@Ann', ['Ann']],
  ['https://a.example/players/%EB%8B%AC%EB%B9%9B?mode=ranked', ['달빛']],
  ['a.example/er/players/Ann/', ['Ann']],
  // What chat clients add to a repeated message.
  ...[...'\u{e0000}\u034f\u2800\u3164'].map((blank) => [`Ann ${blank}`, ['Ann']]),
])('finds one name at most in %j', (typed, names) => {
  expect(splitSearch(typed)).toEqual(names);
});

test('keeps together words that may be one nickname', () => {
  expect(splitSearch('Night  Owl, 달빛 산책')).toEqual(['Night Owl', '달빛 산책']);
  expect(splitSearch('Hazelnut NightOwl Moon')).toEqual(['Hazelnut', 'NightOwl', 'Moon']);
  expect(splitSearch('a.example/players/Ann a.example/players/Bob')).toEqual(['Ann', 'Bob']);
});
