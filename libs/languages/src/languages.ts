import { createInstance } from 'i18next';
import type { Translate } from './phrases.ts';
import type { Phrases } from './phrases/shape.ts';

interface Listing {
  /** In its own words. */
  name: string;
  /** What the game's API calls it. */
  inGame: string;
  /** A dynamic import, so that a browser downloads only the language that it shows. */
  load: () => Promise<{ default: Phrases }>;
}

export const LANGUAGE_LIST = {
  en: { name: 'English', inGame: 'English', load: () => import('./phrases/en.ts') },
  ko: { name: '한국어', inGame: 'Korean', load: () => import('./phrases/ko.ts') },
  ja: { name: '日本語', inGame: 'Japanese', load: () => import('./phrases/ja.ts') },
  zh: { name: '简体中文', inGame: 'ChineseSimplified', load: () => import('./phrases/zh.ts') },
} satisfies Record<string, Listing>;

export type Language = keyof typeof LANGUAGE_LIST;
export const LANGUAGES = Object.keys(LANGUAGE_LIST) as [Language, ...Language[]];

export async function loadLanguage(language: Language): Promise<Translate> {
  const { default: translation } = await LANGUAGE_LIST[language].load();
  const t = await createInstance().init({
    lng: language,
    resources: { [language]: { translation } },
    // Phrases are plain text. Whatever puts one into a page or a post escapes it there.
    interpolation: { escapeValue: false },
  });
  // A page asks for the same few fixed phrases in every row, and i18next is slow to find one.
  const fixed: Record<string, string> = {};
  const find = t as (key: string, values?: object) => string;
  return ((key: string, values?: object) =>
    values ? find(key, values) : (fixed[key] ??= find(key))) as Translate;
}

/** Of tags such as `ko-KR`, most wanted first. */
export function firstKnownLanguage(tags: readonly string[]): Language {
  const codes = tags.map((tag) => tag.toLowerCase().split('-')[0]);
  return codes.flatMap((code) => LANGUAGES.filter((known) => known === code))[0] ?? 'en';
}
