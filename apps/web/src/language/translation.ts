import type { CatalogReply } from '@restat/contracts';
import { firstKnownLanguage, type Language, loadLanguage, type Translate } from '@restat/languages';
import { createContext, useContext, useEffect, useState } from 'react';
import { storedValue } from '../storage/stored-value.ts';
import type { Format } from './format.ts';
import type { DisplayNames } from './names.ts';

export interface Translation {
  language: Language;
  t: Translate;
}

/** All that is in the page's language, or in an overlay's own. `InLanguage` provides it. */
export interface Wording extends Translation {
  catalog: CatalogReply | undefined;
  names: DisplayNames;
  format: Format;
}

export const WordingContext = createContext<Wording | null>(null);

export function useTranslation(): Wording {
  return useContext(WordingContext)!;
}

export function useLanguage(): Language {
  return useTranslation().language;
}

export const chosenLanguage = storedValue<Language | null>('language', null);

export function preferredLanguage(): Language {
  return firstKnownLanguage([chosenLanguage.get() ?? '', ...navigator.languages]);
}

/** Begins as `first`, and changes once a language that the visitor chose has loaded. */
export function usePreferredTranslation(first: Translation): Translation {
  const [shown, show] = useState(first);
  useEffect(() => {
    async function showPreferred(): Promise<void> {
      const language = preferredLanguage();
      const t = await loadLanguage(language);
      // Another may have been chosen while this one loaded.
      if (language === preferredLanguage()) show({ language, t });
    }
    // A script that failed to load, as after an upgrade of the site, is only asked for by a new page.
    return chosenLanguage.subscribe(() => void showPreferred().catch(() => location.reload()));
  }, []);
  useEffect(() => {
    document.documentElement.lang = shown.language;
  }, [shown]);
  return shown;
}
