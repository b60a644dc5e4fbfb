import './language-menu.css';
import { type Language, LANGUAGE_LIST, LANGUAGES } from '@restat/languages';
import type { ReactNode } from 'react';
import { Icon } from '../art/icon.tsx';
import { useStored } from '../storage/stored-value.ts';
import { chosenLanguage, useLanguage, useTranslation } from './translation.ts';

/** A globe, which needs no language to be read, under the browser's own menu. */
export function LanguageMenu(): ReactNode {
  const { t } = useTranslation();
  const shown = useLanguage();
  return (
    <span className="button quiet square language-menu">
      <Icon name="globe" />
      <select
        aria-label={t('shell.language')}
        value={useStored(chosenLanguage) ?? shown}
        onChange={({ target }) => chosenLanguage.set(target.value as Language)}
      >
        {LANGUAGES.map((language) => (
          <option key={language} value={language} lang={language}>
            {LANGUAGE_LIST[language].name}
          </option>
        ))}
      </select>
    </span>
  );
}
