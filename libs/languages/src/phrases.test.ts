import { describe, expect, test } from 'vitest';
import { LANGUAGE_LIST, LANGUAGES } from './languages.ts';
import en from './phrases/en.ts';
import { translator } from './translator.ts';

function flat(phrases, prefix = '') {
  return Object.entries(phrases).flatMap(([key, phrase]) =>
    typeof phrase === 'string' ? [[prefix + key, phrase]] : flat(phrase, `${prefix}${key}.`),
  );
}

function placeholders(phrases) {
  return Object.fromEntries(
    flat(phrases)
      .filter(([key]) => !/_(zero|one|two|few|many)$/.test(key))
      .map(([key, phrase]) => [key, phrase.match(/{{.*?}}|<\/?\w+>/g)?.sort()]),
  );
}

describe.each(LANGUAGES)('%s', async (language) => {
  const { default: phrases } = await LANGUAGE_LIST[language].load();

  test('fills in the same values as English', () => {
    expect(placeholders(phrases)).toEqual(placeholders(en));
  });

  test('has each counted phrase in every plural form of the language', () => {
    const forms = new Intl.PluralRules(language).resolvedOptions().pluralCategories;
    const keys = flat(phrases).map(([key]) => key);
    const needed = keys
      .filter((key) => key.endsWith('_other'))
      .flatMap((key) => forms.map((form) => key.replace(/other$/, form)));
    expect(needed.filter((key) => !keys.includes(key))).toEqual([]);
  });
});

test('a value is filled in as it is', () => {
  const names = '<b>$& $t(noGames) {{names}}';
  expect(translator('en')('preview.winners', { names })).toBe(`Won by ${names}`);
});
