import { useLayoutEffect, useSyncExternalStore } from 'react';
import { storedValue, useStored } from '../storage/stored-value.ts';

export type Theme = 'light' | 'dark';

export const chosenTheme = storedValue<Theme | null>('theme', null);

const prefersDark = matchMedia('(prefers-color-scheme: dark)');

function subscribeToPreference(listener: () => void): () => void {
  prefersDark.addEventListener('change', listener);
  return () => prefersDark.removeEventListener('change', listener);
}

export function useTheme(): Theme {
  const dark = useSyncExternalStore(subscribeToPreference, () => prefersDark.matches);
  return useStored(chosenTheme) ?? (dark ? 'dark' : 'light');
}

export function useDocumentTheme(theme: Theme | 'transparent'): void {
  useLayoutEffect(() => {
    document.documentElement.dataset.theme = theme;
  }, [theme]);
}
