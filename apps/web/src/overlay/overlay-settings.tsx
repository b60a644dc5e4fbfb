import type { NewOverlay } from '@restat/contracts';
import { useMutation } from '@tanstack/react-query';
import { type ReactNode, useEffect } from 'react';
import { request, type RequestOptions } from '../api/request.ts';
import { CopyField } from '../controls/copy-field.tsx';
import { Blank, Refusal, Skeleton, useReasonText } from '../controls/states.tsx';
import { useTranslation } from '../language/translation.ts';
import { ChatCommand } from './chat-command.tsx';
import { forgetOverlay, noteNickname } from './made-overlays.ts';
import { OverlayCard } from './overlay-card.tsx';
import { DelayForm, LanguageField } from './settings-fields.tsx';
import { useOverlay } from './use-overlay.ts';

interface Change extends RequestOptions {
  suffix?: string;
  done?: 'overlay.saved' | 'overlay.languageSaved' | 'overlay.wasReset';
}

/** All that the holder of an overlay's URL can do, on the profile and on the overlay's own screen. */
export function OverlaySettings({ token, overlayUrl }: NewOverlay): ReactNode {
  const { t } = useTranslation();
  const reasonText = useReasonText();
  const state = useOverlay(token, false);
  const change = useMutation({
    mutationFn: ({ suffix = '', method, body }: Change) =>
      request(`/api/overlays/${token}${suffix}`, { method, body }),
  });
  const { overlay } = state;
  const nickname = overlay?.nickname;
  const revoked = change.isSuccess && change.variables.method === 'DELETE';
  const gone =
    revoked ||
    state.refusal === 'invalid_request' ||
    [state.refusal, change.error?.code].includes('overlay_not_found');
  useEffect(() => {
    if (gone) forgetOverlay(token);
    else if (nickname) noteNickname(token, nickname);
  }, [gone, nickname, token]);

  function revoke(): void {
    const ofChannel = overlay?.drivenBy === 'channel';
    if (confirm(t(ofChannel ? 'overlay.confirmRevokeOfChannel' : 'overlay.confirmRevoke')))
      change.mutate({ method: 'DELETE' });
  }

  if (gone) {
    return (
      <div role="status">
        <Blank icon="screen" title={reasonText('overlay_not_found')} />
      </div>
    );
  }
  const url = new URL(overlayUrl, location.href).href;
  const done = change.isSuccess && change.variables.done;
  return (
    <>
      <div className="overlay-preview" role="group" aria-label={t('overlay.preview')}>
        <OverlayCard {...state} />
      </div>
      <a className="link" href={`/overlay/${token}?preview=1`} target="_blank">
        {t('overlay.openPreview')}
      </a>
      <div className="field">
        <CopyField label={t('overlay.url')} value={url} />
        <small>{t('overlay.instructions')}</small>
      </div>
      {overlay ? (
        <>
          <DelayForm
            delaySeconds={overlay.delaySeconds}
            onSave={(delaySeconds) =>
              change.mutate({ method: 'PATCH', body: { delaySeconds }, done: 'overlay.saved' })
            }
          />
          <LanguageField
            language={overlay.language}
            onChange={(language) =>
              change.mutate({ method: 'PATCH', body: { language }, done: 'overlay.languageSaved' })
            }
          />
        </>
      ) : (
        <Skeleton height={150} />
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
          {change.error ? <Refusal {...change.error} /> : done && t(done)}
        </span>
        <button className="button danger" onClick={revoke}>
          {t('overlay.revoke')}
        </button>
      </div>
      {overlay && <ChatCommand overlay={overlay} overlayUrl={url} />}
    </>
  );
}
