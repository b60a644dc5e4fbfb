import { OWN_SKILL_RP } from './baseline.ts';
import { sumOf } from './character-sums.ts';
import { type Choice, CHOICE_NAMES, FINAL_ITEM_GROUPS } from './choices.ts';
import { isInfusion } from './detail.ts';
import { type Edge, shrink } from './shrink.ts';
import { type StoredTally, Tally, type TallyEntry } from './tally.ts';
import { type MaybeEdge, MIN_GRADED_GAMES, NO_EDGE, type TierList } from './tier-list.ts';

const OPTIONS_SHOWN = 6;
const LEAST_SHARE_SHOWN = 0.01;
const FINAL_ITEMS_SHOWN = 4;

export interface Popularity {
  games: number;
  /** Of the games in which this choice is known. */
  share: number;
}

export interface BuildOption extends Popularity, MaybeEdge {
  /** As `choicesOf` gives it. */
  option: string;
  /** The most played, unless another is surely better. */
  recommended: boolean;
}

export interface Builds {
  /** Most played first. An edge is above this character and weapon's own mean. */
  choices: Record<Choice, BuildOption[]>;
  /** By slot. They have no edge: the longer a player lives, the better their items end up. */
  finalItems: (Popularity & { code: number })[][];
}

/** Changes the tallies that it is given. `list` is the tier list of the same games, or null in a mode without RP. */
export function buildsOf(
  tallies: readonly { tier: number; builds: StoredTally }[],
  list: TierList | null,
): Builds {
  const all = new Tally();
  for (const { tier, builds } of tallies) {
    const expected = list?.baseline.expected(tier) ?? 0;
    for (const name of CHOICE_NAMES) {
      const columns = builds[name];
      if (columns)
        columns[2] = columns[2]!.map((earned, row) => earned - columns[1][row]! * expected);
    }
    if (builds.traits) builds.traits[0] = builds.traits[0].map(withoutInfusions);
    all.merge(builds);
  }
  const choices = {} as Builds['choices'];
  for (const name of CHOICE_NAMES) choices[name] = judge(mostPlayed(all.entries(name)), list);
  const finalItems = FINAL_ITEM_GROUPS.map((group) =>
    mostPlayed(all.entries(group))
      .slice(0, FINAL_ITEMS_SHOWN)
      .map(({ option, games, share }) => ({ code: Number(option), games, share })),
  );
  return { choices, finalItems };
}

/** What 0.2.0 tallied of Cobalt has each game's infusions after its trait. */
function withoutInfusions(option: string | number): string | number {
  const codes = String(option).split(' ').map(Number);
  return codes.some(isInfusion) ? codes[0]! : option;
}

type Counted = Popularity & { option: string; above: number; bits: number[] };

function mostPlayed(entries: readonly TallyEntry[]): Counted[] {
  const allGames = sumOf(entries, ([, games]) => games);
  return entries
    .map(([key, games, above = 0, ...bits]) => ({
      option: String(key),
      games,
      share: games / allGames,
      above,
      bits,
    }))
    .sort((a, b) => b.games - a.games || (a.option < b.option ? -1 : 1));
}

function judge(options: readonly Counted[], list: TierList | null): BuildOption[] {
  const mean = sumOf(options, ({ above }) => above) / sumOf(options, ({ games }) => games);
  const shown = options
    .slice(0, OPTIONS_SHOWN)
    .filter(({ share }, index) => index === 0 || share >= LEAST_SHARE_SHOWN);
  const edges = list && edgesOf(shown, mean, list.gameVariance);
  let best = 0;
  edges?.forEach(({ edge, edgeLow }, index) => {
    const isSurelyBetter = shown[index]!.games >= MIN_GRADED_GAMES && edgeLow > edges[0]!.edgeHigh;
    if (isSurelyBetter && edge > edges[best]!.edge) best = index;
  });
  return shown.map(({ option, games, share }, index) => ({
    option,
    games,
    share,
    ...(edges?.[index] ?? NO_EDGE),
    recommended: index === best,
  }));
}

function edgesOf(options: readonly Counted[], mean: number, gameVariance: number): Edge[] {
  const squares = sumOf(options, ({ share }) => share ** 2);
  // An option is part of the mean that it is held against, so a common one cannot be far from it.
  const reaches = options.map(({ share }) => Math.sqrt(Math.max(1e-9, 1 - 2 * share + squares)));
  const scaled = options.map((option, index) => {
    const variance = gameVariance / option.games + onePersons(option) * OWN_SKILL_RP ** 2;
    return {
      mean: (option.above / option.games - mean) / reaches[index]!,
      variance: (variance * (1 - option.share)) / reaches[index]! ** 2,
    };
  });
  return shrink(scaled).map(({ edge, edgeLow, edgeHigh }, index) => {
    const reach = reaches[index]!;
    return { edge: edge * reach, edgeLow: edgeLow * reach, edgeHigh: edgeHigh * reach };
  });
}

/**
 * The chance that two of an option's games are the same person's: near 1 for a route that only its
 * author uses. Among many players, each bit of their cohorts is set in about half of the games.
 */
function onePersons({ games, bits }: Counted): number {
  const imbalance = sumOf(bits, (set) => ((2 * set) / games - 1) ** 2) / bits.length;
  return Math.max(0, imbalance - 1 / games);
}
