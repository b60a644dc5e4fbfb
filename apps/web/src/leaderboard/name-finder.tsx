import type { Leaderboard } from '@restat/contracts';
import { type ReactNode, useEffect, useRef } from 'react';
import { useFormat } from '../language/format.ts';
import { useTranslation } from '../language/translation.ts';
import { BoardForm } from './board-form.tsx';

export const MAX_FIND_LENGTH = 100;

interface FinderProps {
  text: string | undefined;
  onFind: (text: string) => void;
}

export function NameFinder({ text = '', onFind }: FinderProps): ReactNode {
  const { t } = useTranslation();
  const field = useRef<HTMLInputElement>(null);
  // The address changes too, by paging or by going back.
  useEffect(() => {
    if (field.current) field.current.value = text;
  }, [text]);
  return (
    <BoardForm className="name-finder" onSubmit={() => onFind(field.current?.value.trim() ?? '')}>
      <input
        ref={field}
        className="input"
        type="search"
        name="find"
        defaultValue={text}
        aria-label={t('leaderboard.findLabel')}
        placeholder={t('leaderboard.findLabel')}
        maxLength={MAX_FIND_LENGTH}
        autoComplete="off"
        autoCapitalize="off"
        spellCheck={false}
      />
      <button className="button">{t('leaderboard.find')}</button>
    </BoardForm>
  );
}

/** What the finder found. The first is the marked row, and the others are a press away. */
export function Found({
  text = '',
  board,
  onFind,
}: FinderProps & { board: Leaderboard }): ReactNode {
  const { t } = useTranslation();
  const format = useFormat();
  const { found, total } = board;
  if (found.length === 0)
    return <p className="found">{t('leaderboard.notFound', { text, total })}</p>;
  return (
    <p className="found matches">
      <span className="muted">{t('leaderboard.found')}</span>
      {found.map(({ nickname, rank }, index) => (
        <button
          key={nickname}
          className="button quiet"
          aria-current={index === 0}
          onClick={() => onFind(nickname)}
        >
          {nickname} <small>#{format.whole(rank)}</small>
        </button>
      ))}
    </p>
  );
}
