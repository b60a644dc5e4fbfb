import type { CSSProperties, ReactNode } from 'react';
import { useNames } from '../language/names.ts';
import { useTranslation } from '../language/translation.ts';
import { Artwork } from './artwork.tsx';

/** Stepping by the golden angle keeps neighbouring codes far apart in hue. */
const HUE_STEP = 137.5;

export function Portrait({ code, level }: { code: number; level?: number }): ReactNode {
  const { t } = useTranslation();
  const names = useNames();
  return (
    <span className="portrait" style={{ '--hue': (code * HUE_STEP) % 360 } as CSSProperties}>
      <Artwork kind="character" code={code}>
        <span aria-hidden data-initials={names.initials(code)} />
      </Artwork>
      {level !== undefined && (
        <span className="portrait-level" role="img" aria-label={t('game.level', { level })}>
          {level}
        </span>
      )}
    </span>
  );
}

interface CharacterLabelProps {
  code: number;
  weaponCode?: number;
  level?: number;
}

export function CharacterLabel({ code, weaponCode, level }: CharacterLabelProps): ReactNode {
  const names = useNames();
  return (
    <span className="labelled">
      <Portrait code={code} level={level} />
      <span className="stack">
        <b>{names.character(code)}</b>
        {weaponCode !== undefined && (
          <small>
            <Artwork kind="weapon" code={weaponCode} />
            {names.weapon(weaponCode)}
          </small>
        )}
      </span>
    </span>
  );
}
