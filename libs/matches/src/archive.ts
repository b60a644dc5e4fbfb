import type { WireRow } from '@restat/eternal-return';

/**
 * A match's rows, turned so that each key's values lie side by side, where they compress well.
 * The keys are stored once for all matches that have the same ones. A key's column is:
 *
 *     7                  the same in every row; never a list or an object
 *     [7, 8, 9]          by seat
 *     {"0": 7, "2": 9}   by seat, where some rows lack the key
 *
 * The SQL function `archived_row` reads the same form.
 */
export interface Archive {
  /** Sorted. */
  keys: string[];
  /** JSON: a list with a column for each key. */
  columns: string;
}

export function packRows(rows: readonly Record<string, unknown>[]): Archive {
  const byKey = new Map<string, unknown[]>();
  for (const [seat, row] of rows.entries()) {
    for (const key of Object.keys(row)) {
      if (!byKey.has(key)) byKey.set(key, Array<unknown>(rows.length).fill(undefined));
      byKey.get(key)![seat] = row[key];
    }
  }
  const keys = [...byKey.keys()].sort();
  return { keys, columns: JSON.stringify(keys.map((key) => columnOf(byKey.get(key)!))) };
}

function columnOf(values: unknown[]): unknown {
  if (values.includes(undefined)) return { ...values };
  const [first] = values;
  return !isContainer(first) && values.every((value) => value === first) ? first : values;
}

function isContainer(value: unknown): value is Record<number, unknown> {
  return typeof value === 'object' && value !== null;
}

/** Undefined if that seat's row lacks the key. */
export function valueAt(column: unknown, seat: number): unknown {
  return isContainer(column) ? column[seat] : column;
}

export function unpackRows({ keys, columns }: Archive, seats: number): WireRow[] {
  const parsed = JSON.parse(columns) as unknown[];
  return Array.from({ length: seats }, (_, seat) => {
    // With no prototype, a key called __proto__ is a key like any other.
    const row = Object.create(null) as Record<string, unknown>;
    for (const [index, key] of keys.entries()) {
      const value = valueAt(parsed[index], seat);
      if (value !== undefined) row[key] = value;
    }
    return row;
  });
}
