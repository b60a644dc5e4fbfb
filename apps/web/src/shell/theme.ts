import type { Theme } from '@restat/contracts/drawing';
import { useLayoutEffect, useSyncExternalStore } from 'react';
import { useDrawing } from '../drawing/drawn.ts';
import { storedValue } from '../storage/stored-value.ts';

export const chosenTheme = storedValue<Theme | null>('theme', null);

const PREFERS_DARK = '(prefers-color-scheme: dark)';

function watchTheme(listener: () => void): () => void {
  const preference = matchMedia(PREFERS_DARK);
  const unsubscribe = chosenTheme.subscribe(listener);
  preference.addEventListener('change', listener);
  return () => {
    unsubscribe();
    preference.removeEventListener('change', listener);
  };
}

function currentTheme(): Theme {
  return chosenTheme.get() ?? (matchMedia(PREFERS_DARK).matches ? 'dark' : 'light');
}

/** Until hydration has ended this may be wrong, but the colours follow the device by CSS alone. */
export function useTheme(): Theme {
  const drawn = useDrawing()?.viewer.theme ?? 'light';
  return useSyncExternalStore(watchTheme, currentTheme, () => drawn);
}

export function useDocumentTheme({ transparent = false } = {}): void {
  const theme = useTheme();
  useLayoutEffect(() => {
    document.documentElement.dataset.theme = transparent ? 'transparent' : currentTheme();
  }, [transparent, theme]);
}
