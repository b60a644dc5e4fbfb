import './theme.css';
import '../controls/controls.css';
import type { Drawing } from '@restat/contracts/drawing';
import { type QueryClient, QueryClientProvider } from '@tanstack/react-query';
import { type ReactNode, useLayoutEffect, useState } from 'react';
import { SiteContext, useSiteQuery } from '../api/queries.ts';
import { DrawingContext } from '../drawing/drawn.ts';
import { InLanguage } from '../language/in-language.tsx';
import { type Translation, usePreferredTranslation } from '../language/translation.ts';
import { Pages } from './pages.tsx';

interface AppProps {
  client: QueryClient;
  /** Null where the browser draws the page from nothing. */
  drawing: Drawing | null;
  translation: Translation;
}

/** The whole site, for the server and the browser alike. It needs a router around it. */
export function App({ client, drawing, translation }: AppProps): ReactNode {
  const [hydrated, setHydrated] = useState(false);
  useLayoutEffect(() => {
    setHydrated(true);
    document.documentElement.dataset.hydrated = '';
  }, []);
  return (
    <QueryClientProvider client={client}>
      <DrawingContext value={hydrated ? null : drawing}>
        <SiteProvider>
          <InLanguage translation={usePreferredTranslation(translation)}>
            <Pages />
          </InLanguage>
        </SiteProvider>
      </DrawingContext>
    </QueryClientProvider>
  );
}

function SiteProvider({ children }: { children: ReactNode }): ReactNode {
  return <SiteContext value={useSiteQuery()}>{children}</SiteContext>;
}
