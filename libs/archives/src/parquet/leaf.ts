import type { SchemaElement } from 'hyparquet';
import type { Scalar } from './shape.ts';

const TYPES: Record<Scalar, Omit<SchemaElement, 'name'>> = {
  number: { type: 'INT32' },
  string: { type: 'BYTE_ARRAY', converted_type: 'UTF8' },
  boolean: { type: 'BOOLEAN' },
  time: { type: 'INT64', converted_type: 'TIMESTAMP_MILLIS' },
};

/** Every place of a leaf has both levels. Only those that are not null have an index. */
export interface LeafValues {
  /** In which of the lists around it each place begins a new item; 0 begins a row. */
  repetition: Uint8Array;
  /** How much of its path exists. */
  definition: Uint8Array;
  indexes: Int32Array;
  dictionary: unknown[];
}

/** The values that Parquet stores side by side: a column's, or the keys or items within one. */
export class Leaf {
  readonly element: SchemaElement;
  #repetition: Uint8Array = new Uint8Array(1024);
  #definition: Uint8Array = new Uint8Array(1024);
  #places = 0;
  /** Indexes into the dictionary. Whole numbers stand for themselves, until they are taken. */
  #values: Int32Array = new Int32Array(1024);
  #present = 0;
  readonly #dictionary = new Map<unknown, number>();

  constructor(
    name: string,
    scalar: Scalar,
    repetition: 'OPTIONAL' | 'REQUIRED',
    /** The definition level of a value that is not null. */
    readonly presentLevel: number,
  ) {
    this.element = { name, repetition_type: repetition, ...TYPES[scalar] };
  }

  add(value: unknown, repetition: number): void {
    // JSON does not tell 1.0 from 1, so a column is taken for whole numbers until it shows another.
    if (this.element.type === 'INT32' && value !== ((value as number) | 0)) {
      this.#indexWholeNumbers();
      this.element.type = 'DOUBLE';
    }
    this.addPlace(repetition, this.presentLevel);
    this.#values[this.#present++] =
      this.element.type === 'INT32' ? (value as number) : this.#indexOf(value);
  }

  /** With a definition level under `presentLevel`, this adds a null. */
  addPlace(repetition: number, definition: number): void {
    if (this.#places === this.#values.length) this.#grow();
    this.#repetition[this.#places] = repetition;
    this.#definition[this.#places++] = definition;
  }

  /** Gives up the values so far. They must be used before another is added. */
  take(): LeafValues {
    if (this.element.type === 'INT32') this.#indexWholeNumbers();
    const taken = {
      repetition: this.#repetition.subarray(0, this.#places),
      definition: this.#definition.subarray(0, this.#places),
      indexes: this.#values.subarray(0, this.#present),
      dictionary: [...this.#dictionary.keys()],
    };
    this.#dictionary.clear();
    this.#places = this.#present = 0;
    return taken;
  }

  /** One leaf at a time is quick. All leaves' dictionaries at once would not fit the processor's cache. */
  #indexWholeNumbers(): void {
    const values = this.#values;
    for (let at = 0, last = NaN, index = 0; at < this.#present; at++) {
      if (values[at] !== last) index = this.#indexOf((last = values[at]!));
      values[at] = index;
    }
  }

  #indexOf(value: unknown): number {
    const index = this.#dictionary.get(value);
    return index ?? this.#dictionary.set(value, this.#dictionary.size).size - 1;
  }

  #grow(): void {
    const size = Math.ceil(1.5 * this.#places);
    this.#repetition = copied(this.#repetition, new Uint8Array(size));
    this.#definition = copied(this.#definition, new Uint8Array(size));
    this.#values = copied(this.#values, new Int32Array(size));
  }
}

function copied<T extends Uint8Array | Int32Array>(from: T, to: T): T {
  to.set(from);
  return to;
}
