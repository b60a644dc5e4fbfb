import type { SchemaElement } from 'hyparquet';
import { Leaf } from './leaf.ts';
import { isMissing, kindOf, type Scalar, type Shape } from './shape.ts';

/** A column, or a part of one, which takes its values apart into leaves. */
export interface Field {
  /** Depth first, as Parquet lists them. */
  schema: SchemaElement[];
  leaves: { leaf: Leaf; parents: SchemaElement[] }[];
  /** False if the value, or a part of it, has another shape. That part is then written as null. */
  add(value: unknown, repetition: number): boolean;
}

/** `depth` counts the lists and maps around the field. Each adds two definition levels. */
export function fieldOf(name: string, shape: Shape, depth = 0): Field {
  if (typeof shape === 'string') return scalarField(name, shape, depth);
  return 'list' in shape ? listField(name, shape.list, depth) : mapField(name, shape.map, depth);
}

function scalarField(name: string, scalar: Scalar, depth: number): Field {
  const leaf = new Leaf(name, scalar, 'OPTIONAL', 2 * depth + 1);
  return {
    schema: [leaf.element],
    leaves: [{ leaf, parents: [] }],
    add(value, repetition) {
      const fits = kindOf(value) === scalar;
      if (fits) leaf.add(value, repetition);
      else leaf.addPlace(repetition, 2 * depth);
      return fits || isMissing(value);
    },
  };
}

function listField(name: string, inner: Shape, depth: number): Field {
  const item = fieldOf('element', inner, depth + 1);
  const list = group(name, 'LIST', 'list', [item]);
  return {
    ...list,
    add(value, repetition) {
      if (!Array.isArray(value)) return addNothing(list, repetition, 2 * depth) && isMissing(value);
      if (value.length === 0) return addNothing(list, repetition, 2 * depth + 1);
      let fits = true;
      for (let at = 0; at < value.length; at++)
        fits = item.add(value[at], at === 0 ? repetition : depth + 1) && fits;
      return fits;
    },
  };
}

function mapField(name: string, inner: Shape, depth: number): Field {
  const key = new Leaf('key', 'string', 'REQUIRED', 2 * depth + 2);
  const item = fieldOf('value', inner, depth + 1);
  const keys = { schema: [key.element], leaves: [{ leaf: key, parents: [] }] };
  const map = group(name, 'MAP', 'key_value', [keys, item]);
  return {
    ...map,
    add(value, repetition) {
      if (isMissing(value) || kindOf(value) !== 'map')
        return addNothing(map, repetition, 2 * depth) && isMissing(value);
      const names = Object.keys(value);
      if (names.length === 0) return addNothing(map, repetition, 2 * depth + 1);
      let fits = true;
      for (let at = 0; at < names.length; at++) {
        const level = at === 0 ? repetition : depth + 1;
        key.add(names[at], level);
        fits = item.add((value as Record<string, unknown>)[names[at]!], level) && fits;
      }
      return fits;
    },
  };
}

type Layout = Omit<Field, 'add'>;

function group(name: string, type: 'LIST' | 'MAP', itemName: string, parts: Layout[]): Layout {
  const own: SchemaElement[] = [
    { name, repetition_type: 'OPTIONAL', converted_type: type, num_children: 1 },
    { name: itemName, repetition_type: 'REPEATED', num_children: parts.length },
  ];
  return {
    schema: [...own, ...parts.flatMap(({ schema }) => schema)],
    leaves: parts
      .flatMap(({ leaves }) => leaves)
      .map(({ leaf, parents }) => ({ leaf, parents: [...own, ...parents] })),
  };
}

/** A list or map that is missing or empty still takes one place in each of its leaves. */
function addNothing({ leaves }: Layout, repetition: number, definition: number): true {
  for (const { leaf } of leaves) leaf.addPlace(repetition, definition);
  return true;
}
