/** Mixes two integers into a well-spread unsigned 31-bit one. */
export function mix(a: number, b: number): number {
  let hash = Math.imul(a ^ 0x9e3779b9, 0x85ebca6b) + Math.imul(b, 0x27d4eb2f);
  hash = Math.imul(hash ^ (hash >>> 16), 0x7feb352d);
  hash = Math.imul(hash ^ (hash >>> 15), 0x846ca68b);
  return (hash ^ (hash >>> 16)) >>> 1;
}

/** A repeatable sequence of random choices. */
export class Random {
  private draws = 0;

  constructor(private readonly seed: number) {}

  /** In [0, 1). */
  fraction(): number {
    return mix(this.seed, this.draws++) / 2 ** 31;
  }

  /** A sequence of its own: however much is drawn from it, this one goes on the same. */
  fork(): Random {
    return new Random(this.below(2 ** 31));
  }

  below(limit: number): number {
    return Math.floor(this.fraction() * limit);
  }

  /** Both ends included. */
  between(low: number, high: number): number {
    return low + this.below(high - low + 1);
  }

  chance(probability: number): boolean {
    return this.fraction() < probability;
  }

  pick<T>(items: readonly T[]): T {
    return items[this.below(items.length)]!;
  }

  /** An index, drawn by shares that add up to 1. */
  weighted(shares: readonly number[]): number {
    let left = this.fraction();
    let index = 0;
    while (index < shares.length - 1 && (left -= shares[index]!) >= 0) index++;
    return index;
  }

  /** Bell-shaped, with mean 0 and standard deviation 1. */
  normal(): number {
    const radius = Math.sqrt(-2 * Math.log(1 - this.fraction()));
    return radius * Math.cos(2 * Math.PI * this.fraction());
  }

  /** Shuffles in place. */
  shuffle<T>(items: T[]): T[] {
    for (let last = items.length - 1; last > 0; last--) {
      const other = this.below(last + 1);
      const item = items[last]!;
      items[last] = items[other]!;
      items[other] = item;
    }
    return items;
  }
}
