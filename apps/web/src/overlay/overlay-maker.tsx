import type { NewOverlay } from '@restat/contracts';
import { useMutation } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import { Link, useNavigate } from 'react-router';
import { playerPath, request } from '../api/request.ts';
import { FieldForm } from '../controls/field-form.tsx';
import { Refusal } from '../controls/states.tsx';
import { useLanguage, useTranslation } from '../language/translation.ts';
import { useStored } from '../storage/stored-value.ts';
import { settingsPath, tokenIn } from './addresses.ts';
import { type MadeOverlay, madeOverlays } from './made-overlays.ts';
import { OverlaySettings } from './overlay-settings.tsx';

export function OverlayMaker({ nickname }: { nickname: string }): ReactNode {
  const { t } = useTranslation();
  const language = useLanguage();
  const allMade = useStored(madeOverlays);
  const isTheirs = (overlay: MadeOverlay): boolean => overlay.nickname === nickname;
  const creation = useMutation({
    // Clicks are handled one after another, so a second one finds the overlay of the first.
    scope: { id: 'make an overlay' },
    async mutationFn() {
      if (madeOverlays.get().some(isTheirs)) return;
      const overlay = await request<NewOverlay>(`/api${playerPath(nickname)}/overlays`, {
        method: 'POST',
        body: { language },
      });
      madeOverlays.set([...madeOverlays.get(), { ...overlay, nickname }]);
    },
  });

  const made = allMade.find(isTheirs);
  if (made) return <OverlaySettings key={made.token} {...made} />;
  return (
    <>
      <p className="muted">{t('overlay.lead')}</p>
      <button
        className="button primary"
        disabled={creation.isPending}
        onClick={() => creation.mutate()}
      >
        {t('overlay.create')}
      </button>
      {creation.error && (
        <p className="bad" role="alert">
          <Refusal {...creation.error} />
        </p>
      )}
      <OpenByUrl />
      {allMade.length > 0 && (
        <div className="row">
          <small>{t('overlay.madeHere')}</small>
          {allMade.map((other) => (
            <Link key={other.token} className="link" to={settingsPath(other.token)}>
              {other.nickname}
            </Link>
          ))}
        </div>
      )}
    </>
  );
}

function OpenByUrl(): ReactNode {
  const { t } = useTranslation();
  const navigate = useNavigate();
  const [refused, setRefused] = useState(false);
  return (
    <FieldForm
      label={t('overlay.haveOne')}
      action={t('overlay.open')}
      error={refused ? t('overlay.notAnOverlayUrl') : undefined}
      onChange={() => setRefused(false)}
      onSubmit={(pasted) => {
        const token = tokenIn(pasted);
        if (token) void navigate(settingsPath(token));
        else setRefused(true);
      }}
    />
  );
}
