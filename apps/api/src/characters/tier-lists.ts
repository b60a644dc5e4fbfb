import { censusShare } from '@restat/census';
import type { CharacterRow, CharacterSample, CharactersQuery } from '@restat/contracts';
import type { Keeping } from '@restat/db';
import {
  type DailyGames,
  loadCharacterSums,
  loadDailyGames,
  loadPatchDays,
  type Scope,
} from '@restat/figures';
import {
  type CharacterSums,
  DAY_MS,
  type Edge,
  lastDays,
  listPatches,
  MINUTE_MS,
  type Patch,
  type Period,
  placeOfTier,
  sumOf,
  type TierList,
  tierList,
  TIERS,
} from '@restat/stats';
import type { Api } from '../api.ts';

/** The figures only change with a flush. */
const KEPT_MS = 1000;

const KEEPING: Keeping<ScopeFigures> = {
  // A large sample changes slowly: it is kept a second for each 20,000 games, up to a minute.
  keptMs: ({ games }) => Math.min(MINUTE_MS, Math.max(KEPT_MS, games / 20)),
  // It is also slow to add up, so recent figures are served while new ones are loaded.
  standInMs: ({ games }) => (games >= 200_000 ? 15 * MINUTE_MS : 0),
  bytes: ({ sums }) => sums.length * 1500,
};

/** One mode's figures of one period, from which each choice of tiers is worked out once. */
export class ScopeFigures {
  readonly #lists = new Map<string, TierList>();

  constructor(
    readonly scope: Scope,
    readonly sums: readonly CharacterSums[],
    readonly days: readonly DailyGames[],
    readonly coverage: number | null,
  ) {}

  get games(): number {
    return sumOf(this.days, ({ games }) => games);
  }

  list(tiers: readonly number[]): TierList {
    const list =
      this.#lists.get(String(tiers)) ??
      tierList(
        this.scope.mode,
        this.sums.filter(({ tier }) => tiers.includes(tier)),
      );
    this.#lists.set(String(tiers), list);
    return list;
  }
}

/** The tier list that a query asks for. */
export interface View {
  /** Null for a patch of which no game is stored. */
  figures: ScopeFigures | null;
  /** Places in `TIERS`, and -1 for games that have none. */
  tiers: number[];
  sample: CharacterSample;
  rows: CharacterRow[];
}

export class TierLists {
  constructor(private readonly api: Pick<Api, 'store' | 'documents'>) {}

  #figures(scope: Scope): Promise<ScopeFigures> {
    const { cache, analytics } = this.api.store;
    return cache.get(['figures', scope], KEEPING, async () => {
      const [sums, days, coverage] = await Promise.all([
        loadCharacterSums(analytics, scope),
        loadDailyGames(analytics, scope),
        censusShare(analytics, {
          from: new Date(scope.firstDay),
          to: new Date(Date.parse(scope.lastDay) + DAY_MS),
        }),
      ]);
      return new ScopeFigures(scope, sums, days, coverage);
    });
  }

  async view(query: CharactersQuery): Promise<View> {
    const { mode } = query;
    const { cache, analytics } = this.api.store;
    const days = await cache.get(['patch days'], { keptMs: KEPT_MS }, () =>
      loadPatchDays(analytics),
    );
    const patches = listPatches(days, this.api.documents.get('seasons') ?? []);
    const name = query.patch === 'latest' ? patches[0]?.name : query.patch;
    const patch = patches.find((one) => one.name === name);
    const period = name ? patch : lastDays(Number(query.days));
    const [newer, older] = mode === 'ranked' ? comparedPatches(patches, period, patch) : [];

    const [figures, now, before] = await Promise.all(
      [period, older && newer, older].map(async (wanted) => {
        if (!wanted) return null;
        const { firstDay, lastDay, major } = wanted;
        return this.#figures({ mode, firstDay, lastDay, major });
      }),
    );
    const tiers = tiersOf(query);
    const list = figures?.list(tiers);
    const [gradedNow, gradedBefore] = [graded(now?.list(tiers)), graded(before?.list(tiers))];
    return {
      figures: figures ?? null,
      tiers,
      sample: {
        games: list?.games ?? 0,
        patch: name ?? null,
        period: period ? { firstDay: period.firstDay, lastDay: period.lastDay } : null,
        coverage: figures?.coverage ?? null,
        patches: patches.map((one) => one.name),
        change: newer && older ? { from: older.name, to: newer.name } : null,
      },
      rows: (list?.rows ?? []).map((row) => ({
        ...row,
        ...changeOf(gradedBefore.get(keyOf(row)), gradedNow.get(keyOf(row))),
      })),
    };
  }
}

/** The patch that is shown, or the newest of a period, and the one before it. */
function comparedPatches(patches: Patch[], period: Period | undefined, shown?: Patch): Patch[] {
  const newer = shown ?? patches.find(({ lastDay }) => period && lastDay >= period.firstDay);
  return newer ? patches.slice(patches.indexOf(newer)) : [];
}

function tiersOf({ mode, tier, onlyTier }: CharactersQuery): number[] {
  if (mode !== 'ranked') return [-1];
  if (onlyTier) return [placeOfTier(onlyTier)];
  return [-1, ...TIERS.keys()].filter((place) => place >= placeOfTier(tier ?? null));
}

function keyOf(row: { characterCode: number; weaponCode: number }): string {
  return `${row.characterCode} ${row.weaponCode}`;
}

function graded(list: TierList | undefined): Map<string, Edge> {
  return new Map(list?.rows.flatMap((row) => (row.grade ? [[keyOf(row), row as Edge]] : [])));
}

function changeOf(from?: Edge, to?: Edge): Pick<CharacterRow, 'edgeChange' | 'edgeChangeMargin'> {
  if (!from || !to) return { edgeChange: null, edgeChangeMargin: null };
  return {
    edgeChange: to.edge - from.edge,
    edgeChangeMargin: Math.hypot(to.edgeHigh - to.edge, from.edgeHigh - from.edge),
  };
}
