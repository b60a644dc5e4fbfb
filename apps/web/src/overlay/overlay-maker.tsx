import type { NewOverlay } from '@restat/contracts';
import { useMutation } from '@tanstack/react-query';
import { type ReactNode, useEffect, useId } from 'react';
import { useTranslation } from 'react-i18next';
import { playerPath, request, type RequestOptions } from '../api/request.ts';
import { CopyField } from '../controls/copy-field.tsx';
import { useReasonText } from '../controls/states.tsx';
import { storedValue, useStored } from '../storage/stored-value.ts';
import { OverlayCard } from './overlay-card.tsx';
import { useOverlay } from './use-overlay.ts';

const MAX_DELAY_SECONDS = 1800;

type MadeOverlay = NewOverlay & { nickname: string };

/** The token is the only proof of having made an overlay, and the server shows it once. */
const madeOverlays = storedValue<MadeOverlay[]>('overlays', []);

function forget(token: string): void {
  madeOverlays.set(madeOverlays.get().filter((made) => made.token !== token));
}

export function OverlayMaker({ nickname }: { nickname: string }): ReactNode {
  const { t } = useTranslation();
  const reasonText = useReasonText();
  const made = useStored(madeOverlays).find((overlay) => overlay.nickname === nickname);
  const creation = useMutation({
    mutationFn: () =>
      request<NewOverlay>(`/api${playerPath(nickname)}/overlays`, {
        method: 'POST',
        body: { delaySeconds: 0 },
      }),
    onSuccess: (overlay) => madeOverlays.set([...madeOverlays.get(), { ...overlay, nickname }]),
  });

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
          {reasonText(creation.error.code)}
        </p>
      )}
    </>
  );
}

interface Change extends RequestOptions {
  suffix?: string;
  done?: 'overlay.saved' | 'overlay.wasReset';
}

function OverlaySettings({ token, overlayUrl }: NewOverlay): ReactNode {
  const { t } = useTranslation();
  const reasonText = useReasonText();
  const state = useOverlay(token, false);
  const change = useMutation({
    mutationFn: ({ suffix = '', method, body }: Change) =>
      request(`/api/overlays/${token}${suffix}`, { method, body }),
  });
  const gone = [state.refusal, change.error?.code].includes('overlay_not_found');
  useEffect(() => {
    if (gone) forget(token);
  }, [gone, token]);

  function revoke(): void {
    if (!confirm(t('overlay.confirmRevoke'))) return;
    change.mutate({ method: 'DELETE' }, { onSuccess: () => forget(token) });
  }

  const done = change.isSuccess && change.variables.done;
  return (
    <>
      <div className="overlay-preview" role="group" aria-label={t('overlay.preview')}>
        <OverlayCard {...state} />
      </div>
      <div className="field">
        <CopyField label={t('overlay.url')} value={new URL(overlayUrl, location.href).href} />
        <small>{t('overlay.instructions')}</small>
      </div>
      {state.overlay && (
        <DelayForm
          delaySeconds={state.overlay.delaySeconds}
          onSave={(delaySeconds) =>
            change.mutate({ method: 'PATCH', body: { delaySeconds }, done: 'overlay.saved' })
          }
        />
      )}
      <div className="row overlay-actions">
        <button
          className="button"
          onClick={() =>
            change.mutate({ method: 'POST', suffix: '/reset', done: 'overlay.wasReset' })
          }
        >
          {t('overlay.reset')}
        </button>
        <span className={change.error ? 'bad' : 'good'} role="status">
          {change.error ? reasonText(change.error.code) : done && t(done)}
        </span>
        <button className="button danger" onClick={revoke}>
          {t('overlay.revoke')}
        </button>
      </div>
    </>
  );
}

function DelayForm({
  delaySeconds,
  onSave,
}: {
  delaySeconds: number;
  onSave: (seconds: number) => void;
}): ReactNode {
  const { t } = useTranslation();
  const id = useId();
  return (
    <form
      className="field"
      onSubmit={(event) => {
        event.preventDefault();
        onSave(Number(new FormData(event.currentTarget).get('delay')));
      }}
    >
      <label htmlFor={id}>{t('overlay.delay')}</label>
      <div className="row">
        <input
          id={id}
          className="input"
          name="delay"
          type="number"
          required
          min={0}
          max={MAX_DELAY_SECONDS}
          defaultValue={delaySeconds}
        />
        <button className="button">{t('overlay.save')}</button>
      </div>
      <small>{t('overlay.delayHint')}</small>
    </form>
  );
}
