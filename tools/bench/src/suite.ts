export interface Suite {
  name: string;
  description: string;
  run(options: { rounds: number }): Promise<Findings>;
}

export interface Findings {
  figures: Figure[];
  targets: Target[];
}

export interface Figure {
  subject: string;
  metric: string;
  median: number;
  min: number;
  max: number;
  samples: number[];
}

export interface Target {
  claim: string;
  value: number;
  bound: string;
  met: boolean;
}

/** One round's measurements, by a name that carries the unit: `{ 'p50 ms': 0.2 }`. */
export type Sample = Record<string, number>;

export function percentile(values: readonly number[], share: number): number {
  const sorted = values.toSorted((a, b) => a - b);
  const position = (sorted.length - 1) * share;
  const below = sorted[Math.floor(position)] ?? NaN;
  const above = sorted[Math.ceil(position)] ?? NaN;
  return below + (above - below) * (position % 1);
}

/** Measures each subject once a round, rotating their order, so that drift hits all alike. */
export async function interleave<Subject extends string>(
  subjects: readonly Subject[],
  rounds: number,
  measure: (subject: Subject) => Promise<Sample>,
): Promise<Figure[]> {
  const taken = new Map<Subject, Sample[]>(subjects.map((subject) => [subject, []]));
  for (let round = 0; round < rounds; round++) {
    const first = round % subjects.length;
    for (const subject of [...subjects.slice(first), ...subjects.slice(0, first)]) {
      taken.get(subject)?.push(await measure(subject));
    }
  }
  return [...taken].flatMap(([subject, samples]) => figuresOf(subject, samples));
}

export function figuresOf(subject: string, taken: readonly Sample[]): Figure[] {
  return Object.keys(taken[0] ?? {}).map((metric) => {
    const samples = taken.map((sample) => sample[metric] ?? NaN);
    const [min, max] = [Math.min(...samples), Math.max(...samples)];
    return { subject, metric, median: percentile(samples, 0.5), min, max, samples };
  });
}

export function medianOf(figures: readonly Figure[], subject: string, metric: string): number {
  const figure = figures.find((one) => one.subject === subject && one.metric === metric);
  if (!figure) throw new Error(`${subject} has no figure "${metric}"`);
  return figure.median;
}

export function atLeast(bound: number, claim: string, value: number): Target {
  return { claim, value, bound: `at least ${bound}`, met: value >= bound };
}

export function atMost(bound: number, claim: string, value: number): Target {
  return { claim, value, bound: `at most ${bound}`, met: value <= bound };
}
