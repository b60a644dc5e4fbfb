import type { SchemaElement } from 'hyparquet';
import { type Field, fieldOf } from './field.ts';
import { isBlank, shapeOf } from './shape.ts';

/** Holds, as JSON by key, a row's values that do not have their column's type. */
const ODD_VALUES = 'odd_values';

/** Some rows, as a list of values for each key. A key that a row lacks is undefined there. */
export interface Rows {
  count: number;
  columns: Map<string, unknown[]>;
}

/** Rows that are ready to be written. */
export interface Table {
  rows: number;
  schema: SchemaElement[];
  leaves: Field['leaves'];
}

/**
 * Gathers rows until they are taken. It learns each key's type from the first rows that show it, and
 * keeps that for the groups that follow.
 */
export class RowGroup {
  rows = 0;
  readonly #fields = new Map<string, Field>();
  /** The values so far of each key whose type has not shown yet. */
  readonly #untyped = new Map<string, unknown[]>();
  /** By row. */
  #odd: Record<string, unknown>[] = [];

  add({ count, columns }: Rows): void {
    for (const [key, field] of this.#fields)
      this.#fill(key, field, columns.get(key) ?? Array<unknown>(count), this.rows);
    for (const [key, values] of columns) {
      if (this.#fields.has(key)) continue;
      const all = this.#untyped.get(key) ?? [];
      all.length = this.rows;
      all.push(...values);
      this.#untyped.set(key, all);
      if (values.every(isBlank)) continue;
      this.#fields.set(key, this.#fieldFor(key, all, values));
      this.#untyped.delete(key);
    }
    this.rows += count;
  }

  /** The table must be written before more rows are added. */
  take(): Table {
    const { rows } = this;
    const fields = new Map(this.#fields);
    for (const [key, values] of this.#untyped) {
      values.length = rows;
      fields.set(key, this.#fieldFor(key, values));
    }
    const odd = Array.from({ length: rows }, (_, row) => JSON.stringify(this.#odd[row]));
    fields.set(ODD_VALUES, this.#fieldFor(ODD_VALUES, odd, ['']));
    this.#untyped.clear();
    [this.#odd, this.rows] = [[], 0];

    // By name, so that files with the same keys have the same schema.
    const sorted = [...fields.keys()].sort().map((key) => fields.get(key)!);
    const root = { name: 'root', num_children: sorted.length };
    const schema = structuredClone([root, ...sorted.flatMap((field) => field.schema)]);
    return { rows, schema, leaves: sorted.flatMap(({ leaves }) => leaves) };
  }

  #fieldFor(key: string, values: unknown[], sample = values): Field {
    const field = fieldOf(key, shapeOf(sample));
    this.#fill(key, field, values, 0);
    return field;
  }

  #fill(key: string, field: Field, values: unknown[], firstRow: number): void {
    for (let at = 0; at < values.length; at++) {
      if (field.add(values[at], 0)) continue;
      this.#odd[firstRow + at] = { ...this.#odd[firstRow + at], [key]: values[at] };
    }
  }
}
