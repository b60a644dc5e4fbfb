import { censusShare } from '@restat/census';
import type { CharacterRow, CharacterSample, CharactersQuery } from '@restat/contracts';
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
  type PatchDay,
  type Period,
  placeOfTier,
  sumOf,
  type TierList,
  tierList,
  TIERS,
} from '@restat/stats';
import { LRUCache } from 'lru-cache';
import type { Api } from '../api.ts';

/** The figures only change with a flush. */
const KEPT_MS = 1000;

/** A large sample changes slowly: it is kept a second for each 20,000 games, up to a minute. */
const keptMs = (games: number): number => Math.min(60_000, Math.max(KEPT_MS, games / 20));

/** A sample this large is slow to add up, so recent figures are served while new ones are loaded. */
const LARGE_SAMPLE = { games: 200_000, standsInMs: 15 * MINUTE_MS };

/** One mode's figures of one period, from which each choice of tiers is worked out once. */
export class ScopeFigures {
  readonly #lists = new Map<string, TierList>();
  readonly #loadedAt = Date.now();

  constructor(
    readonly scope: Scope,
    readonly sums: readonly CharacterSums[],
    readonly days: readonly DailyGames[],
    readonly coverage: number | null,
  ) {}

  get games(): number {
    return sumOf(this.days, ({ games }) => games);
  }

  get mayStandIn(): boolean {
    const { games, standsInMs } = LARGE_SAMPLE;
    return this.games >= games && Date.now() - this.#loadedAt < standsInMs;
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
  readonly #patchDays = new LRUCache<'all', PatchDay[]>({
    max: 1,
    ttl: KEPT_MS,
    ignoreFetchAbort: true,
    fetchMethod: () => loadPatchDays(this.api.store.analytics),
  });

  readonly #figures = new LRUCache<string, ScopeFigures, Scope>({
    max: 24,
    ttl: KEPT_MS,
    ignoreFetchAbort: true,
    fetchMethod: async (_key, _stale, { context: scope, options }) => {
      const { analytics } = this.api.store;
      const [sums, days, coverage] = await Promise.all([
        loadCharacterSums(analytics, scope),
        loadDailyGames(analytics, scope),
        censusShare(analytics, {
          from: new Date(scope.firstDay),
          to: new Date(Date.parse(scope.lastDay) + DAY_MS),
        }),
      ]);
      const figures = new ScopeFigures(scope, sums, days, coverage);
      options.ttl = Math.round(keptMs(figures.games));
      return figures;
    },
  });

  constructor(private readonly api: Pick<Api, 'store' | 'documents'>) {}

  async view(query: CharactersQuery): Promise<View> {
    const { mode } = query;
    const days = await this.#patchDays.forceFetch('all');
    const patches = listPatches(days, this.api.documents.get('seasons') ?? []);
    const name = query.patch === 'latest' ? patches[0]?.name : query.patch;
    const patch = patches.find((one) => one.name === name);
    const period = name ? patch : lastDays(Number(query.days));
    const [newer, older] = mode === 'ranked' ? comparedPatches(patches, period, patch) : [];

    const [figures, now, before] = await Promise.all(
      [period, older && newer, older].map(async (wanted) => {
        if (!wanted) return null;
        const scope = {
          mode,
          firstDay: wanted.firstDay,
          lastDay: wanted.lastDay,
          major: wanted.major,
        };
        const key = JSON.stringify(scope);
        const allowStale = this.#figures.peek(key, { allowStale: true })?.mayStandIn;
        return this.#figures.forceFetch(key, { context: scope, allowStale });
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
