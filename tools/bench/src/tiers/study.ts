import { TrueSums, trueTier } from '@restat/figures/fixture';
import { cohortOf } from '@restat/eternal-return';
import { createSimulation, type TrueGame, type Truth } from '@restat/simulator';
import {
  buildsOf,
  type CharacterSums,
  type MaybeEdge,
  ratedGames,
  sumOf,
  Tally,
  tallyBuild,
  type TierList,
  tierList,
} from '@restat/stats';

export interface WorldOptions {
  seed: number;
  games: number;
  /** Of the planted strengths, in RP a game. */
  strengthSpread: number;
}

/** One estimate beside what was planted. */
export interface Verdict extends MaybeEdge {
  truth: number;
  /** The mean RP earned, less everyone's. */
  plainMean: number;
  extremeGrade: boolean;
  hasOneTrick: boolean;
}

export interface StudiedWorld {
  allTiers: Verdict[];
  /** Diamond alone, where a one-trick has most of their character's games. */
  oneTier: Verdict[];
  /** Trait sets and tactical skills. */
  options: (MaybeEdge & { truth: number })[];
  /** Characters that show the item that only winners finish: as popular, and as advice. */
  winnersItem: { shown: number; recommended: number };
}

/** Well into a patch, so that every world's games are of one. */
const NOW = Date.parse('2026-12-20T12:00:00Z');
const DIAMOND = 5;

/** Plays a world of ranked games, and holds the site's estimates against what was planted in it. */
export function studyWorld({ seed, games, strengthSpread }: WorldOptions): StudiedWorld {
  const { truth } = createSimulation({
    seed,
    now: () => NOW,
    crowd: { rankedShare: 1, strengthSpread },
  });
  const sums = new TrueSums();
  const builds = new Map<string, Tally[]>();
  const lastId = truth.idAt();
  const { patch } = truth.games(lastId - 100, lastId).next().value as TrueGame;
  for (const game of truth.games(lastId - games, lastId)) {
    if (game.patch !== patch) throw new Error('A world must be of one patch');
    sums.add(game);
    tallyBuilds(builds, game);
  }
  const list = tierList('ranked', sums.all);
  return {
    allTiers: judgeList(truth, sums.all),
    oneTier: judgeList(
      truth,
      sums.all.filter(({ tier }) => tier === DIAMOND),
    ),
    ...judgeBuilds(truth, list, builds),
  };
}

/** By character and weapon, then tier. */
function tallyBuilds(builds: Map<string, Tally[]>, { participants }: TrueGame): void {
  for (const one of participants) {
    if (one.bot || one.leaver) continue;
    const key = `${one.characterCode} ${one.weapon}`;
    if (!builds.has(key)) builds.set(key, []);
    const { traits, tacticalSkill, skillOrder, firstItems } = one;
    const build = {
      choices: [traits.join(' '), `${tacticalSkill}`, skillOrder, firstItems.join(' ')],
      finalItems: one.finalItems.map((code, slot) => ({ slot, code, grade: 0 })),
      cohort: cohortOf(one.nickname),
      rpEarned: one.rpEarned ?? 0,
    };
    tallyBuild((builds.get(key)![trueTier(one.rpBefore)] ??= new Tally()), build, 1);
  }
}

function judgeList(truth: Truth, sums: readonly CharacterSums[]): Verdict[] {
  const meanOf = (some: readonly CharacterSums[]): number =>
    sumOf(some, ({ earned }) => sumOf(earned, (rp) => rp)) / sumOf(some, ratedGames);
  const [planted, mean] = [truth.edges(), meanOf(sums)];
  const rated = tierList('ranked', sums).rows.filter(({ edge }) => edge !== null);
  return rated.map((row) => {
    const isIt = (code: number, weapon: number): boolean =>
      code === row.characterCode && weapon === row.weaponCode;
    const { edge, oneTricks } = planted.find((one) => isIt(one.characterCode, one.weapon))!;
    return {
      ...row,
      truth: edge,
      plainMean: meanOf(sums.filter((one) => isIt(one.characterCode, one.weaponCode))) - mean,
      extremeGrade: row.grade === 'S' || row.grade === 'D',
      hasOneTrick: oneTricks > 0,
    };
  });
}

function judgeBuilds(
  truth: Truth,
  list: TierList,
  tallies: Map<string, Tally[]>,
): Pick<StudiedWorld, 'options' | 'winnersItem'> {
  const options: StudiedWorld['options'] = [];
  const winnersItem = { shown: 0, recommended: 0 };
  for (const { characterCode, weaponCode } of list.rows) {
    const byTier = tallies.get(`${characterCode} ${weaponCode}`) ?? [];
    const { choices, finalItems } = buildsOf(
      byTier.flatMap((builds, tier) => ({ tier, builds: builds.toJSON() })),
      list,
    );
    const planted = truth.buildEdges(characterCode, weaponCode);
    for (const option of [...choices.traits, ...choices.tacticalSkills]) {
      const { edge } = planted.find(({ value }) => [value].flat().join(' ') === option.option)!;
      options.push({ ...option, truth: edge });
    }
    const advice = Object.values(choices).flatMap((all) => all.filter((one) => one.recommended));
    if (advice.some(({ option }) => option.split(' ').includes(`${truth.winnersItem}`)))
      winnersItem.recommended++;
    if (finalItems.flat().some(({ code }) => code === truth.winnersItem)) winnersItem.shown++;
  }
  return { options, winnersItem };
}

export function percentOf<T>(list: readonly T[], holds: (one: T) => boolean): number {
  return (100 * list.filter(holds).length) / list.length;
}

/** The percentage of intervals that hold the truth. */
export function coverageOf(estimates: readonly (MaybeEdge & { truth: number })[]): number {
  return percentOf(estimates, (one) => one.edgeLow! <= one.truth && one.truth <= one.edgeHigh!);
}

/** The root of the mean squared error, in RP a game. */
export function errorOf(verdicts: readonly Verdict[], estimate: 'edge' | 'plainMean'): number {
  return Math.sqrt(sumOf(verdicts, (one) => (one[estimate]! - one.truth) ** 2) / verdicts.length);
}
