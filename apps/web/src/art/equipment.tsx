import type { Item } from '@restat/stats';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { useNames } from '../language/names.ts';
import { Artwork } from './artwork.tsx';

/** Weapon, chest, head, arm, leg. */
const SLOT_SHAPES = [
  'M20 4v4l-8 7.5-3.5-3.5L16 4zM6 11.5l6.5 6.5-1.5 1.5-2-1.5-3 3-3-3 3-3-1.5-2z',
  'M8.5 4c1 2.5 6 2.5 7 0L21 7l-2 4.5-2-1V20H7v-9.5l-2 1L3 7z',
  'M12 4a7.5 7.5 0 0 1 7.5 7.5V18L14 20v-5l3-1v-2.5H7V14l3 1v5l-5.5-2v-6.5A7.5 7.5 0 0 1 12 4z',
  'M8 5.5Q8 4 9.5 4h7Q18 4 18 5.5V13l-1.5 3h-8L4.5 11l1.7-1.7L8 11zM8.5 17.5h8v3h-8z',
  'M6 4h8v8l5 2.5q1.5 1 1.5 3H6zM6 19h14.5v1.5H6z',
];

const GRADES = ['common', 'uncommon', 'rare', 'epic', 'legendary', 'mythic'] as const;

export function Equipment({ items }: { items: readonly Item[] }): ReactNode {
  const { t } = useTranslation();
  const names = useNames();
  return (
    <span className="equipment">
      {SLOT_SHAPES.map((shape, slot) => {
        const item = items.find((worn) => worn.slot === slot);
        if (!item) return <span key={slot} className="item item-absent" />;
        const grade = GRADES[item.grade - 1];
        const label = names.item(item.code) + (grade ? ` (${t(`grade.${grade}`)})` : '');
        return (
          <span
            key={slot}
            className="item"
            data-grade={grade}
            role="img"
            aria-label={label}
            title={label}
          >
            <Artwork kind="item" code={item.code}>
              <svg viewBox="0 0 24 24">
                <path d={shape} />
              </svg>
            </Artwork>
          </span>
        );
      })}
    </span>
  );
}
