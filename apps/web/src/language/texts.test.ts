import { expect, test } from 'vitest';
import { en } from './en.ts';
import { ko } from './ko.ts';

function placeholders(texts, prefix = '') {
  return Object.entries(texts).flatMap(([key, text]) => {
    if (typeof text !== 'string') return placeholders(text, `${prefix}${key}.`);
    return key.endsWith('_one') ? [] : [[prefix + key, text.match(/{{.*?}}/g)?.sort()]];
  });
}

test('each Korean text fills in the same values as its English one', () => {
  expect(Object.fromEntries(placeholders(ko))).toEqual(Object.fromEntries(placeholders(en)));
});
