import type { ReactNode } from 'react';
import { useParams } from 'react-router';
import { useTranslation } from '../language/translation.ts';
import { useTitle } from '../shell/title.ts';
import { OverlaySettings } from './overlay-settings.tsx';

/** For whoever has an overlay's URL, in any browser. */
export function OverlaySettingsPage(): ReactNode {
  const { t } = useTranslation();
  const token = encodeURIComponent(useParams().token ?? '');
  useTitle(t('overlay.settings'));
  return (
    <div className="page overlay-settings">
      <div className="page-heading">
        <h1>{t('overlay.settings')}</h1>
      </div>
      <div className="card panel-body">
        <OverlaySettings token={token} overlayUrl={`/overlay/${token}`} />
      </div>
    </div>
  );
}
