import { type Language, LANGUAGES } from '@restat/stats';
import i18next from 'i18next';
import { initReactI18next, useTranslation } from 'react-i18next';
import { storedValue } from '../storage/stored-value.ts';
import { en } from './en.ts';
import { ko } from './ko.ts';

declare module 'i18next' {
  interface CustomTypeOptions {
    resources: { translation: typeof en };
  }
}

export const chosenLanguage = storedValue<Language | null>('language', null);

function preferredLanguage(): Language {
  const wanted = [chosenLanguage.get(), ...navigator.languages.map((tag) => tag.split('-')[0])];
  return wanted.flatMap((code) => LANGUAGES.filter((known) => known === code))[0] ?? 'en';
}

export function startTranslating(): void {
  i18next.on('languageChanged', (language) => (document.documentElement.lang = language));
  void i18next.use(initReactI18next).init({
    lng: preferredLanguage(),
    resources: { en: { translation: en }, ko: { translation: ko } },
    // React escapes.
    interpolation: { escapeValue: false },
  });
  chosenLanguage.subscribe(() => void i18next.changeLanguage(preferredLanguage()));
}

export function useLanguage(): Language {
  return useTranslation().i18n.language as Language;
}
