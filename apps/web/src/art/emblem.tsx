import { type Tier, type TierName, TIERS } from '@restat/stats';
import type { ReactNode } from 'react';
import { useNames } from '../language/names.ts';
import { Artwork } from './artwork.tsx';

/** Each ornament is drawn for the left half and mirrored; a tier earns all from its own down. */
const ORNAMENTS: readonly { from: TierName; shape: string }[] = [
  { from: 'silver', shape: 'M14 44l18 10.5V60L14 49z' },
  { from: 'platinum', shape: 'M12.5 24 1 17l3 11 8.5 5z' },
  { from: 'meteorite', shape: 'M12.5 35.5 4 31l2.5 9 6 3.5z' },
  { from: 'titan', shape: 'M32 1l-5 7-7-3 1 10 11-6z' },
];

export function Emblem({ tier }: { tier: TierName | undefined }): ReactNode {
  const height = tier ? TIERS.indexOf(tier) : -1;
  const ornaments = ORNAMENTS.filter(({ from }) => TIERS.indexOf(from) <= height)
    .map(({ shape }) => shape)
    .join('');
  const drawing = (
    <svg viewBox="0 0 64 64">
      <path d={ornaments} />
      <path d={ornaments} transform="matrix(-1 0 0 1 64 0)" opacity=".75" />
      <path d="M32 11.5l17 10v20l-17 10-17-10v-20z" />
      <path d="M32 11.5l17 10v20l-17 10z" fill="#000" opacity=".16" />
      <path d="M32 16.5l12.7 7.5v15L32 46.5 19.3 39V24z" fill="#0b1016" opacity=".8" />
      {tier && <path d="M32 21l7.5 10.5L32 42l-7.5-10.5z" />}
      {tier && <path d="M32 21v10.5h-7.5z" fill="#fff" opacity=".65" />}
      {tier && <path d="M32 42V31.5h7.5z" fill="#000" opacity=".25" />}
    </svg>
  );
  return (
    <span className="emblem" data-tier={tier ?? 'none'} aria-hidden>
      {tier ? (
        <Artwork kind="tier" code={tier}>
          {drawing}
        </Artwork>
      ) : (
        drawing
      )}
    </span>
  );
}

export function TierLabel({ tier }: { tier: Tier }): ReactNode {
  return (
    <span className="tier-label">
      <Emblem tier={tier.name} />
      <span>{useNames().tier(tier)}</span>
    </span>
  );
}
