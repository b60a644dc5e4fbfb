import { firstKnownLanguage, type Language, LANGUAGE_LIST } from '@restat/languages';
import i18next from 'i18next';
import { useContext, useSyncExternalStore } from 'react';
import { I18nContext, initReactI18next } from 'react-i18next';
import { storedValue } from '../storage/stored-value.ts';

export const chosenLanguage = storedValue<Language | null>('language', null);

function preferredLanguage(): Language {
  return firstKnownLanguage([chosenLanguage.get() ?? '', ...navigator.languages]);
}

export async function loadTexts(language: Language): Promise<void> {
  const { default: phrases } = await LANGUAGE_LIST[language].load();
  i18next.addResourceBundle(language, 'translation', phrases);
}

async function showPreferredLanguage(): Promise<void> {
  const language = preferredLanguage();
  await loadTexts(language);
  // Another may have been chosen while this one loaded.
  if (language !== preferredLanguage()) return;
  document.documentElement.lang = language;
  await i18next.changeLanguage(language);
}

/** Resolves once the visitor's language is ready. */
export async function startTranslating(): Promise<void> {
  await i18next.use(initReactI18next).init({
    resources: {},
    fallbackLng: 'en',
    // React escapes.
    interpolation: { escapeValue: false },
  });
  await showPreferredLanguage();
  // A script that failed to load, as after an upgrade of the site, is only asked for by a new page.
  chosenLanguage.subscribe(() => void showPreferredLanguage().catch(() => location.reload()));
}

function watchLanguage(onChange: () => void): () => void {
  i18next.on('languageChanged', onChange);
  return () => i18next.off('languageChanged', onChange);
}

/**
 * The page's language, or an overlay's own. Each item's tile asks for it, so it does without
 * `useTranslation`, which copies the whole of i18next for every caller.
 */
export function useLanguage(): Language {
  const translator = useContext(I18nContext)?.i18n ?? i18next;
  return useSyncExternalStore(watchLanguage, () => translator.language as Language);
}
