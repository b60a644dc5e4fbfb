import { type ReactNode, useEffect, useRef } from 'react';
import { Icon } from '../art/icon.tsx';
import { useTranslation } from '../language/translation.ts';
import { BoardForm } from './board-form.tsx';

interface PagerProps {
  page: number;
  pages: number;
  onChange: (page: number) => void;
}

export function Pager({ page, pages, onChange }: PagerProps): ReactNode {
  const { t } = useTranslation();
  const numbers = useRef<HTMLDivElement>(null);

  // On a phone the numbers scroll sideways.
  useEffect(() => {
    const strip = numbers.current;
    strip?.scrollTo((strip.scrollWidth * (page - 0.5)) / pages - strip.clientWidth / 2, 0);
  }, [page, pages]);

  function step(to: number, direction: 'previous' | 'next'): ReactNode {
    const exists = to >= 1 && to <= pages;
    return (
      // A button that is `disabled` would lose the focus on the first and the last page.
      <button
        className={`button square ${direction}`}
        aria-label={t(`leaderboard.${direction}`)}
        aria-disabled={!exists}
        name="page"
        value={exists ? to : page}
        onClick={() => exists && onChange(to)}
      >
        <Icon name="arrow" />
      </button>
    );
  }

  return (
    <BoardForm>
      <nav className="pager" aria-label={t('leaderboard.pages')}>
        {step(page - 1, 'previous')}
        <div ref={numbers}>
          {Array.from({ length: pages }, (_, index) => index + 1).map((number) => (
            <button
              key={number}
              className="button quiet square"
              aria-label={t('leaderboard.page', { page: number })}
              aria-current={number === page ? 'page' : undefined}
              name="page"
              value={number}
              onClick={() => onChange(number)}
            >
              {number}
            </button>
          ))}
        </div>
        {step(page + 1, 'next')}
      </nav>
    </BoardForm>
  );
}
