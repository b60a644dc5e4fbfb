import './overlay.css';
import { loadLanguage, standingLabel } from '@restat/languages';
import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { Emblem } from '../art/emblem.tsx';
import { useReasonText } from '../controls/states.tsx';
import { PlacementRun, RpChange } from '../games/figures.tsx';
import { useFormat } from '../language/format.ts';
import { InLanguage } from '../language/in-language.tsx';
import { useTranslation } from '../language/translation.ts';
import type { OverlayState } from './use-overlay.ts';

/** As many as fit on one line. */
const SHOWN_GAMES = 8;

/** In the overlay's own language, whatever that of the page around it. */
export function OverlayCard(state: OverlayState): ReactNode {
  const page = useTranslation();
  const own = state.overlay?.language ?? page.language;
  const texts = useQuery({
    queryKey: ['texts', own],
    queryFn: async () => ({ language: own, t: await loadLanguage(own) }),
    enabled: own !== page.language,
    staleTime: Infinity,
    retry: false,
  });
  // If its texts cannot be loaded, an overlay in the page's language is better than none.
  const translation = texts.data ?? page;
  if (texts.isLoading) return null;
  return (
    <InLanguage translation={translation}>
      <Card {...state} />
    </InLanguage>
  );
}

function Card({ overlay, refusal }: OverlayState): ReactNode {
  const { t, language } = useTranslation();
  const format = useFormat();
  const reasonText = useReasonText();
  if (!overlay) {
    return refusal === 'overlay_not_found' && <p className="overlay">{reasonText(refusal)}</p>;
  }
  const { nickname, standing, session } = overlay;
  const games = session?.games ?? [];
  const idleText = refusal === 'session_limited' ? reasonText(refusal) : t('overlay.waiting');
  return (
    <div className="overlay" lang={language} data-tier={standing?.tier.name ?? 'none'}>
      <div className="overlay-top">
        <Emblem tier={standing?.tier.name} />
        <div className="stack overlay-standing">
          <span>{nickname}</span>
          <b>{standingLabel(overlay, t)}</b>
          {standing && <span>{format.whole(standing.rp)} RP</span>}
        </div>
        {session && (
          <div className="stack overlay-gain">
            <span>{t('overlay.session')}</span>
            <div>
              <RpChange change={session.rpChange ?? 0} /> RP
            </div>
            <span>{t('gameCount', { count: games.length })}</span>
          </div>
        )}
      </div>
      <div className="overlay-games">
        {games.length > 0 ? (
          <PlacementRun newestFirst={games.slice(0, SHOWN_GAMES)} />
        ) : session ? (
          t('noGames')
        ) : (
          idleText
        )}
      </div>
    </div>
  );
}
