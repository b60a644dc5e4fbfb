import type { Mark } from './survey.ts';

/** Tried in turn where the ids seem to end, since one in twenty has no game, at times many in a row. */
const LEAPS = [2, 3, 5, 8, 13, 21, 34, 55, 89, 144, 233, 377, 610, 987];

export interface Search {
  /** Negative to go down. */
  firstStep: number;
  look: (gameId: number) => Promise<Mark | null>;
  isBeyond: (mark: Mark) => boolean;
  isCloseEnough?: (inside: Mark, outside: Mark) => boolean;
}

export interface Edge {
  /** The furthest game found that is not beyond. */
  inside: Mark;
  /** The nearest one that is. Null if the ids end first. */
  outside: Mark | null;
}

/** Finds an edge from a game inside it, with a step that doubles on a hit and halves otherwise. */
export async function walk(from: Mark, search: Search): Promise<Edge> {
  const { firstStep, look, isBeyond, isCloseEnough } = search;
  const direction = Math.sign(firstStep);
  const edge: Edge = { inside: from, outside: null };
  const missed = new Set<number>();
  const room = (): number => (edge.outside ? Math.abs(edge.outside.id - edge.inside.id) : Infinity);

  async function advance(step: number): Promise<boolean> {
    const id = edge.inside.id + direction * step;
    if (id < 1 || step >= room() || missed.has(id)) return false;
    const found = await look(id);
    if (found) edge[isBeyond(found) ? 'outside' : 'inside'] = found;
    else missed.add(id);
    return edge.inside === found;
  }

  async function leap(): Promise<number> {
    for (const step of LEAPS) if (await advance(step)) return step;
    return 0;
  }

  for (let step = Math.abs(firstStep); step > 0;) {
    if (edge.outside && isCloseEnough?.(edge.inside, edge.outside)) break;
    step = Math.min(step, Math.ceil(room() / 2));
    step = (await advance(step)) ? step * 2 : Math.floor(step / 2) || (await leap());
  }
  return edge;
}
