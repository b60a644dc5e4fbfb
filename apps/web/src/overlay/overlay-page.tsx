import { type ReactNode, useEffect, useState } from 'react';
import { Link, useParams, useSearchParams } from 'react-router';
import { useTranslation } from '../language/translation.ts';
import { useDocumentTheme } from '../shell/theme.ts';
import { useTitle } from '../shell/title.ts';
import { settingsPath } from './addresses.ts';
import { OverlayCard } from './overlay-card.tsx';
import { useHeldSession } from './use-held-session.ts';
import { useOverlay } from './use-overlay.ts';
import { useStreaming } from './use-streaming.ts';

export function OverlayPage(): ReactNode {
  const { t } = useTranslation();
  const { token = '' } = useParams();
  const [parameters] = useSearchParams();
  const driving = useStreaming() && parameters.get('preview') !== '1';
  const { overlay, refusal } = useOverlay(token, driving);
  const shown = useHeldSession(overlay, driving);
  useDocumentTheme({ transparent: true });
  useTitle(t('overlay.title'));
  return (
    <main className="overlay-page">
      <OverlayCard overlay={shown} refusal={refusal} />
      {overlay && !window.obsstudio && <SettingsLink token={token} />}
    </main>
  );
}

/** Streaming software other than OBS cannot be detected, so this is hidden until someone uses the page. */
function SettingsLink({ token }: { token: string }): ReactNode {
  const { t } = useTranslation();
  const [attended, setAttended] = useState(false);
  useEffect(() => {
    const listening = new AbortController();
    for (const event of ['pointermove', 'pointerdown', 'keydown'])
      addEventListener(event, () => setAttended(true), { signal: listening.signal });
    return () => listening.abort();
  }, []);
  return (
    <Link className="button overlay-link" data-attended={attended} to={settingsPath(token)}>
      {t('overlay.settings')}
    </Link>
  );
}
