import './multi.css';
import { nicknameFault } from '@restat/contracts/nickname';
import { splitSearch } from '@restat/contracts/pasted-names';
import { type ReactNode, useCallback, useState } from 'react';
import { Link, Navigate } from 'react-router';
import { multiPath, playerPath } from '../api/request.ts';
import { ASKED } from '../controls/player-link.tsx';
import { Blank, Notice, Skeleton, useReasonText } from '../controls/states.tsx';
import { useTranslation } from '../language/translation.ts';
import { useTitle } from '../shell/title.ts';
import { useUrlParameters } from '../storage/url-parameters.ts';
import { PlayerCard } from './player-card.tsx';
import { useNicknames } from './use-nicknames.ts';

const MAX_CARDS = 8;

export function MultiPage(): ReactNode {
  const { t } = useTranslation();
  const reasonText = useReasonText();
  const entries = splitSearch(useUrlParameters().text('q'));
  const named = useNicknames(entries);
  // Two spellings turn out to be one player only when their cards have found them.
  const [owners, setOwners] = useState(new Map<string, string>());
  const noteOwner = useCallback((typed: string, nickname: string) => {
    setOwners((known) => new Map(known).set(typed, nickname));
  }, []);
  const players = named?.map((typed) => owners.get(typed) ?? typed) ?? [];
  const nicknames =
    named?.filter((typed, at) => players.indexOf(owners.get(typed) ?? typed) === at) ?? [];
  const rest = nicknames.slice(MAX_CARDS);
  useTitle(t('multi.title'));
  const [only] = named ?? [];
  if (only && named?.length === 1 && entries.length === 1 && only !== entries[0])
    return <Navigate to={playerPath(only)} state={ASKED} replace />;
  return (
    <div className="page">
      <div className="page-heading">
        <h1>{t('multi.title')}</h1>
      </div>
      {!named && <Skeleton height={200} />}
      {named?.length === 0 && (
        <div className="card">
          <Blank icon="people" title={t('multi.empty')} hint={t('multi.emptyHint')} />
        </div>
      )}
      {rest.length > 0 && (
        <Notice>
          <p className="multi-rest">
            {t('multi.tooMany')}{' '}
            <Link className="link" to={multiPath(rest)}>
              {rest.join(', ')}
            </Link>
          </p>
        </Notice>
      )}
      <div className="multi">
        {nicknames.slice(0, MAX_CARDS).map((nickname) => {
          const fault = nicknameFault(nickname);
          if (!fault) return <PlayerCard key={nickname} typed={nickname} onFound={noteOwner} />;
          return (
            <article key={nickname} className="card player-card">
              <h2>{nickname}</h2>
              <p className="bad">{reasonText(fault)}</p>
            </article>
          );
        })}
      </div>
    </div>
  );
}
