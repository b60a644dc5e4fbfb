import { type Language, LANGUAGES, loadLanguage } from './languages.ts';
import type { Translate } from './phrases.ts';

const loaded = await Promise.all(LANGUAGES.map(loadLanguage));

/** For servers: importing this file loads every language. */
export function translator(language: Language): Translate {
  return loaded[LANGUAGES.indexOf(language)]!;
}
