import { createHash } from 'node:crypto';

/** A repeatable stream of choices. Streams of different names are independent. */
export class Random {
  #drawn = 0;

  constructor(private readonly name: string) {}

  fork(name: string): Random {
    return new Random(`${this.name}/${name}`);
  }

  /** Both ends included. */
  between(min: number, max: number): number {
    const bytes = createHash('sha256').update(`${this.name}#${this.#drawn++}`).digest();
    return min + (bytes.readUInt32BE() % (max - min + 1));
  }

  oneIn(count: number): boolean {
    return this.between(1, count) === 1;
  }

  pick<T>(items: readonly T[]): T {
    return items[this.between(0, items.length - 1)]!;
  }

  shuffle<T>(items: readonly T[]): T[] {
    return items
      .map((item) => ({ item, place: this.between(0, 2 ** 30) }))
      .sort((a, b) => a.place - b.place)
      .map(({ item }) => item);
  }
}
