import { PICTURE_KINDS, type PictureIndex, type PictureKind } from '@restat/stats';
import type { Refusal } from './list-kit.ts';
import type { Matches, Things } from './match-kit.ts';

const HEADINGS: Record<PictureKind, string> = {
  character: 'Characters',
  weapon: 'Weapon types',
  item: 'Items',
  trait: 'Augments',
  tacticalSkill: 'Tactical skills',
  skill: 'Skills',
  tier: 'Tiers',
};

/** The game's texts name hundreds of items and traits that are no longer in it. */
const MOST_TO_NAME = 10;

function list(heading: string, lines: readonly string[]): string[] {
  if (lines.length === 0) return [];
  return [`${heading} (${lines.length}):`, ...lines.map((line) => `  ${line}`), ''];
}

/** The files that need the operator's eye. */
export function describeFiles({ matched, unmatched }: Matches, refused: Refusal[]): string[] {
  const guesses = matched.flatMap(({ path, takenFor }) => (takenFor ? `${path}: ${takenFor}` : []));
  return [
    ...list('Taken for a name that is spelt nearly the same', guesses),
    ...list('Not matched', unmatched),
    ...list(
      'Refused',
      refused.map(({ path, reason }) => `${path}: ${reason}`),
    ),
  ];
}

/** What the site has pictures of, and what it lacks. */
export function describeCoverage({ codes }: PictureIndex, things: Things): string[] {
  return PICTURE_KINDS.map((kind) => {
    const had = new Set(codes[kind]);
    const heading = `  ${HEADINGS[kind].padEnd(17)}`;
    if (kind === 'skill') return heading + had.size;
    const all = Object.entries(things[kind]);
    const lacking = all.filter(([code]) => !had.has(code)).map(([, name]) => name);
    const count = `${heading}${all.length - lacking.length} of ${all.length}`;
    const isFew = lacking.length > 0 && lacking.length <= MOST_TO_NAME;
    return isFew ? `${count}, without ${lacking.join(', ')}` : count;
  });
}
