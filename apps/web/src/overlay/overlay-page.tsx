import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { useParams, useSearchParams } from 'react-router';
import { useDocumentTheme } from '../shell/theme.ts';
import { useTitle } from '../shell/title.ts';
import { OverlayCard } from './overlay-card.tsx';
import { useOverlay } from './use-overlay.ts';
import { useStreaming } from './use-streaming.ts';

export function OverlayPage(): ReactNode {
  const { t } = useTranslation();
  const { token = '' } = useParams();
  const [parameters] = useSearchParams();
  const streaming = useStreaming();
  const state = useOverlay(token, streaming && parameters.get('preview') !== '1');
  useDocumentTheme('transparent');
  useTitle(t('overlay.title'));
  return (
    <main className="overlay-page">
      <OverlayCard {...state} />
    </main>
  );
}
