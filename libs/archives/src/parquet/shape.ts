export type Scalar = 'number' | 'string' | 'boolean' | 'time';

/** The type of a column. A JSON object is a map, since the game's have codes for keys. */
export type Shape = Scalar | { list: Shape } | { map: Shape };

export function kindOf(value: unknown): Scalar | 'list' | 'map' {
  if (typeof value === 'number') return 'number';
  if (typeof value !== 'object') return typeof value as Scalar;
  if (Array.isArray(value)) return 'list';
  return value instanceof Date ? 'time' : 'map';
}

export function isMissing(value: unknown): value is null | undefined {
  return value === null || value === undefined;
}

/** Whether a value shows nothing of its type, or of its items'. */
export function isBlank(value: unknown): boolean {
  if (isMissing(value)) return true;
  const kind = kindOf(value);
  return (kind === 'list' || kind === 'map') && Object.values(value).every(isBlank);
}

/** The shape of most of these values, so that one odd value does not decide it. */
export function shapeOf(values: readonly unknown[]): Shape {
  const byKind = new Map<ReturnType<typeof kindOf>, unknown[]>([['number', []]]);
  for (const value of values.filter((one) => !isMissing(one))) {
    const kind = kindOf(value);
    if (!byKind.has(kind)) byKind.set(kind, []);
    byKind.get(kind)!.push(value);
  }
  const [kind, usual] = [...byKind].sort((a, b) => b[1].length - a[1].length)[0]!;
  if (kind !== 'list' && kind !== 'map') return kind;
  const inner = shapeOf(usual.flatMap((value) => Object.values(value as object) as unknown[]));
  return kind === 'list' ? { list: inner } : { map: inner };
}
