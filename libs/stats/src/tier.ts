export const TIERS = [
  'iron',
  'bronze',
  'silver',
  'gold',
  'platinum',
  'diamond',
  'meteorite',
  'mythril',
  'titan',
  'immortal',
] as const;
export type TierName = (typeof TIERS)[number];

export interface Tier {
  name: TierName;
  /** 4 (lowest) to 1; null from Mythril up. */
  division: number | null;
}

/** The API has no tier field. These are the lines of seasons 12 and 13. */
const LINES: readonly { name: TierName; fromRp: number; divisionRp: number | null }[] = [
  { name: 'iron', fromRp: 0, divisionRp: 150 },
  { name: 'bronze', fromRp: 600, divisionRp: 200 },
  { name: 'silver', fromRp: 1400, divisionRp: 250 },
  { name: 'gold', fromRp: 2400, divisionRp: 300 },
  { name: 'platinum', fromRp: 3600, divisionRp: 350 },
  { name: 'diamond', fromRp: 5000, divisionRp: 350 },
  { name: 'meteorite', fromRp: 6400, divisionRp: 300 },
  { name: 'mythril', fromRp: 7600, divisionRp: null },
];

const LADDER_FROM_RP = 8300;
const LADDER_TIERS = [
  { name: 'immortal', places: 300 },
  { name: 'titan', places: 1000 },
] as const;

/** The two top tiers also need a place on the global ladder. */
export function tierOf(rp: number, ladderRank: number | null = null): Tier {
  if (ladderRank !== null && rp >= LADDER_FROM_RP) {
    const top = LADDER_TIERS.find(({ places }) => ladderRank <= places);
    if (top) return { name: top.name, division: null };
  }
  const line = LINES.findLast(({ fromRp }) => rp >= fromRp);
  if (!line) return { name: 'iron', division: 4 };
  const { name, fromRp, divisionRp } = line;
  return { name, division: divisionRp && 4 - Math.floor((rp - fromRp) / divisionRp) };
}

/** The RP that each tier takes now, highest tier first. */
export function tierCutoffs(
  ladder: readonly { rank: number; rp: number }[],
): { tier: TierName; rp: number }[] {
  const contested = LADDER_TIERS.map(({ name, places }) => {
    const full = ladder.length >= places;
    const lastIn = full ? ladder.findLast(({ rank }) => rank <= places) : undefined;
    return { tier: name, rp: Math.max(LADDER_FROM_RP, lastIn?.rp ?? 0) };
  });
  return [
    ...contested,
    ...LINES.toReversed().map(({ name, fromRp }) => ({ tier: name, rp: fromRp })),
  ];
}
