import type { Character } from '@restat/contracts';
import {
  type CharacterPick,
  type DailySums,
  loadBestPlayers,
  loadDailySums,
  loadTallies,
} from '@restat/figures';
import {
  type BuildOption,
  buildsOf,
  byMeasure,
  groupBy,
  rateAt,
  ratesOf,
  seasonAt,
  shrink,
  spreadsOf,
  sumOf,
  Tally,
  type TierList,
  TIERS,
} from '@restat/stats';
import type { Api } from '../api.ts';
import type { ScopeFigures, View } from './tier-lists.ts';

export async function characterPage(
  api: Pick<Api, 'store' | 'documents'>,
  { figures, tiers, sample, rows }: View,
  pick: CharacterPick,
): Promise<Character> {
  const { analytics } = api.store;
  const weapons = rows.filter(({ characterCode }) => characterCode === pick.characterCode);
  const row = weapons.find(({ weaponCode }) => weaponCode === pick.weaponCode) ?? null;
  const ranked = figures?.scope.mode === 'ranked' ? figures.list(tiers) : null;
  const [tallies, days, players] =
    figures && row
      ? await Promise.all([
          loadTallies(analytics, figures.scope, pick, tiers),
          loadDailySums(analytics, figures.scope, pick),
          ranked ? bestPlayers(api, figures, tiers, pick) : [],
        ])
      : [[], [], []];
  const spreads = spreadsOf(tallies.reduce((all, one) => all.merge(one.spreads), new Tally()));

  return {
    ...sample,
    figures: row,
    weapons: weapons.map(({ weaponCode, games }) => ({ weaponCode, games })),
    builds: describeBuilds(tallies, ranked),
    perMinute: byMeasure((name) => {
      const at = (percentile: number): number | null => rateAt(spreads[name], percentile);
      const { games } = spreads[name];
      return { games, p10: at(10), p25: at(25), p50: at(50), p75: at(75), p90: at(90) };
    }),
    tiers: figures ? byTier(figures, pick) : [],
    trend: figures ? trendOf(figures, tiers, days, row?.edge ?? 0) : [],
    players,
  };
}

function describeBuilds(...of: Parameters<typeof buildsOf>): Character['builds'] {
  const { choices, finalItems } = buildsOf(...of);
  const codesOf = (option: string): number[] => option.split(' ').map(Number);
  const named = <Name>(
    options: BuildOption[],
    nameOf: (option: string) => Name,
  ): (Name & Omit<BuildOption, 'option'>)[] =>
    options.map(({ option, ...figures }) => ({ ...nameOf(option), ...figures }));
  return {
    traits: named(choices.traits, (option) => {
      const [coreTrait = 0, ...traits] = codesOf(option);
      return { coreTrait, traits };
    }),
    tacticalSkills: named(choices.tacticalSkills, (option) => ({ tacticalSkill: Number(option) })),
    skillOrders: named(choices.skillOrders, (priority) => ({ priority })),
    firstItems: named(choices.firstItems, (option) => ({ items: codesOf(option) })),
    routes: named(choices.routes, (option) => ({ routeId: Number(option) })),
    finalItems,
  };
}

/** As the tier list of each tier has it. */
function byTier(figures: ScopeFigures, pick: CharacterPick): Character['tiers'] {
  return TIERS.flatMap((tier, place) =>
    figures
      .list([place])
      .rows.flatMap(({ characterCode, weaponCode, ...row }) =>
        characterCode === pick.characterCode && weaponCode === pick.weaponCode
          ? { tier, ...row }
          : [],
      ),
  );
}

/** A day's edge is pulled towards the whole period's, so that chance alone draws a flat line. */
function trendOf(
  figures: ScopeFigures,
  tiers: readonly number[],
  sums: readonly DailySums[],
  wholeEdge: number,
): Character['trend'] {
  const { baseline }: TierList = figures.list(tiers);
  const counts = ({ tier }: { tier: number }): boolean => tiers.includes(tier);
  const everyone = groupBy(figures.days.filter(counts), ({ day }) => day);
  const days = [...groupBy(sums.filter(counts), ({ day }) => day)]
    .sort(([a], [b]) => a.localeCompare(b))
    .map(([day, own]) => ({ day, own, sample: baseline.sampleOf(own) }));
  const rated = days.flatMap(({ sample }) => sample ?? []);
  const swings = shrink(rated.map(({ mean, variance }) => ({ mean: mean - wholeEdge, variance })));
  return days.map(({ day, own, sample }) => ({
    day,
    ...ratesOf(
      figures.scope.mode,
      own,
      sumOf(everyone.get(day) ?? [], ({ games }) => games),
    ),
    edge: sample && wholeEdge + swings[rated.indexOf(sample)]!.edge,
  }));
}

async function bestPlayers(
  { store, documents }: Pick<Api, 'store' | 'documents'>,
  figures: ScopeFigures,
  tiers: readonly number[],
  pick: CharacterPick,
): Promise<Character['players']> {
  const { lastDay, major } = figures.scope;
  // A patch's last day may be the next season's first.
  const at = major === undefined ? new Date().toISOString() : `${lastDay}T00:00:00.000Z`;
  const season = seasonAt(documents.get('seasons') ?? [], at);
  const { baseline } = figures.list(tiers);
  const expected = baseline.tiers.map((tier) => ({ tier, earned: baseline.expected(tier) }));
  return season ? loadBestPlayers(store.analytics, pick, season.id, expected) : [];
}
