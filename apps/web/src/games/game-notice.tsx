import type { GameDetail } from '@restat/contracts';
import { isSolo } from '@restat/stats';
import type { ReactNode } from 'react';
import { Notice, useReasonText } from '../controls/states.tsx';
import { useTranslation } from '../language/translation.ts';
import type { OpenGame } from './use-game.ts';

/** Says what a game lacks, and whether that is on its way. */
export function GameNotice({ game, open }: { game: GameDetail; open: OpenGame }): ReactNode {
  const { t } = useTranslation();
  const reasonText = useReasonText();
  const { watched, renewing, failure, renew } = open;
  const unlisted = failure?.code === 'game_unavailable';
  // A young game that is not listed will be, so that is no failure yet.
  const failed = failure !== null && !(unlisted && watched);

  /** Empty if the failure says it all, and false if nothing is lacking. */
  function lack(): string | false {
    if (!game.fetched) {
      if (!failure) return t('game.fetching');
      return failed ? '' : t('game.unpublished');
    }
    if (game.inProgress) {
      const rest = t(isSolo(game.mode) ? 'game.inProgressSolo' : 'game.inProgressNotice');
      return `${t('game.inProgress')} · ${rest}`;
    }
    if (game.missingPlayers > 0) {
      const missing = t('game.missing', { count: game.missingPlayers });
      return watched ? `${missing} ${t('game.missingLater')}` : missing;
    }
    if (!game.detailed) return t(renewing ? 'game.fetchingDetails' : 'game.noDetails');
    return !game.final && failed && '';
  }

  const text = lack();
  if (text === false) return null;
  return (
    <Notice busy={!failed && (watched || renewing)}>
      <p>
        {text} {failed && reasonText(failure.code)}
      </p>
      {failed && !unlisted && (
        <button className="link" onClick={renew}>
          {t('shell.retry')}
        </button>
      )}
    </Notice>
  );
}
