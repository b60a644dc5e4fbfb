import { type Game, type Mode, MODES } from './game.ts';
import { placementModes, type Totals, totalsOf } from './totals.ts';

export interface Summary {
  totals: Totals;
  placementModes: Mode[];
  placements: { placement: number; games: number }[];
  modes: (Totals & { mode: Mode })[];
  characters: (Totals & { characterCode: number })[];
  rp: { at: string; rp: number }[];
}

const MAX_RP_POINTS = 300;

/** `games` are newest first. */
export function summarize(games: readonly Game[]): Summary {
  const byMode = groupBy(games, (game) => game.mode);
  const placed = placementModes([...byMode.keys()]);
  const byPlacement = groupBy(
    games.filter((game) => placed.includes(game.mode)),
    (game) => game.placement,
  );
  return {
    totals: totalsOf(games, placed),
    placementModes: placed,
    placements: [...byPlacement]
      .map(([placement, group]) => ({ placement, games: group.length }))
      .sort((a, b) => a.placement - b.placement),
    modes: [...byMode]
      .map(([mode, group]) => ({ mode, ...totalsOf(group, placementModes([mode])) }))
      .sort((a, b) => MODES.indexOf(a.mode) - MODES.indexOf(b.mode)),
    characters: [...groupBy(games, (game) => game.characterCode)]
      .map(([characterCode, group]) => ({ characterCode, ...totalsOf(group, placed) }))
      .sort((a, b) => b.games - a.games || a.characterCode - b.characterCode),
    rp: rpPoints(byMode.get('ranked') ?? []),
  };
}

/** RP starts over each season, so the chart covers the newest one only. Oldest point first. */
function rpPoints(ranked: readonly Game[]): Summary['rp'] {
  const points = ranked.flatMap(({ seasonId, startedAt, rpAfter }) =>
    seasonId === ranked[0]?.seasonId && rpAfter !== null ? { at: startedAt, rp: rpAfter } : [],
  );
  const step = Math.ceil(points.length / MAX_RP_POINTS);
  return points.filter((_, index) => index % step === 0).reverse();
}

function groupBy<Key>(games: readonly Game[], keyOf: (game: Game) => Key): Map<Key, Game[]> {
  const groups = new Map<Key, Game[]>();
  for (const game of games) {
    const group = groups.get(keyOf(game));
    if (group) group.push(game);
    else groups.set(keyOf(game), [game]);
  }
  return groups;
}
