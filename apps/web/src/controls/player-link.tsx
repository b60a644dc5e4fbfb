import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { playerPath } from '../api/request.ts';

/** How a visitor came to a profile. It travels in the history entry, never in the URL. */
export interface Arrival {
  /** They asked for this player on the site, so one who is not stored is renewed at once. */
  asked?: boolean;
  /** The spelling that they asked for, when the stored one differs. */
  typed?: string;
}

export const ASKED: Arrival = { asked: true };

export function PlayerLink({ nickname }: { nickname: string }): ReactNode {
  return (
    <Link className="player-link" to={playerPath(nickname)} state={ASKED}>
      {nickname}
    </Link>
  );
}
