/** Whole numbers from the first to the second, both included. */
export type Range = readonly [number, number];

/** Sorted ranges that neither overlap nor touch. */
export function union(...lists: (readonly Range[])[]): Range[] {
  const merged: [number, number][] = [];
  for (const [from, to] of ([] as Range[]).concat(...lists).sort((a, b) => a[0] - b[0])) {
    const last = merged.at(-1);
    if (last && from <= last[1] + 1) last[1] = Math.max(last[1], to);
    else if (from <= to) merged.push([from, to]);
  }
  return merged;
}

/** Both arguments are results of `union`, and so is the result. */
export function subtract(ranges: readonly Range[], taken: readonly Range[]): Range[] {
  const left: Range[] = [];
  for (const [start, to] of ranges) {
    let from = start;
    for (const [takenFrom, takenTo] of taken) {
      if (takenTo < from || takenFrom > to) continue;
      if (takenFrom > from) left.push([from, takenFrom - 1]);
      from = takenTo + 1;
    }
    if (from <= to) left.push([from, to]);
  }
  return left;
}

export function contains(ranges: readonly Range[], value: number): boolean {
  return ranges.some(([from, to]) => from <= value && value <= to);
}

export function points(values: readonly number[]): Range[] {
  return union(values.map((value) => [value, value]));
}
