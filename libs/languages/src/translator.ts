import { createInstance } from 'i18next';
import { type Language, LANGUAGE_LIST, LANGUAGES } from './languages.ts';
import type { Translate } from './phrases.ts';

const translations = createInstance();
// Phrases are plain text. Whatever puts one into a page or a post escapes it there.
await translations.init({ resources: {}, interpolation: { escapeValue: false } });
for (const language of LANGUAGES) {
  const { default: phrases } = await LANGUAGE_LIST[language].load();
  translations.addResourceBundle(language, 'translation', phrases);
}

/** For servers: importing this file loads every language. */
export function translator(language: Language): Translate {
  return translations.getFixedT(language);
}
