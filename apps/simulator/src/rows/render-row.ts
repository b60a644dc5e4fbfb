import { mix, Random } from '../random.ts';
import { toWire, type Wire } from '../wire.ts';
import type { Game } from '../world/game.ts';
import type { Outcome } from '../world/play-out.ts';
import { PER_ROW, ROW_KEYS, type PerRowKey } from './row-keys.ts';
import { rowValues, type RowValues, type RowView } from './row-values.ts';

/** Most of a row is filler, rendered once in this many variants. */
const TEMPLATES = 128;

interface Template {
  /** The filler of every key, in wire order; undefined for the per-row keys. */
  filler: Map<string, Wire | undefined>;
  /** Each per-row key with the run of filler that follows it. */
  steps: { key: PerRowKey; label: Wire; rest: Wire }[];
}

const templates: Template[] = [];

function buildTemplate(variant: number): Template {
  const random = new Random(variant);
  const filler: Template['filler'] = new Map();
  const runs: { key: PerRowKey; members: Wire[] }[] = [];
  for (const [key, source] of Object.entries(ROW_KEYS)) {
    if (source === PER_ROW) {
      filler.set(key, undefined);
      runs.push({ key: key as PerRowKey, members: [] });
    } else {
      const value = toWire(typeof source === 'function' ? source(random) : source);
      filler.set(key, value);
      runs.at(-1)!.members.push(`, "${key}": ${value}`);
    }
  }
  const steps = runs.map(({ key, members }, index) => ({
    key,
    label: [index === 0 ? '{' : ', ', `"${key}": `].join(''),
    rest: members.join(''),
  }));
  return { filler, steps };
}

function renderWithOverrides(
  { filler }: Template,
  values: RowValues,
  overrides: Record<string, unknown>,
): Wire {
  const row = new Map<string, unknown>([...filler, ...Object.entries(values)]);
  for (const [key, value] of Object.entries(overrides)) {
    row.set(key, value === undefined ? undefined : toWire(value));
  }
  const members = [...row].filter(([, value]) => value !== undefined);
  return `{${members.map(([key, value]) => `${toWire(key)}: ${value}`).join(', ')}}`;
}

export function renderRow(game: Game, outcome: Outcome, seat: number, view: RowView): Wire {
  const variant = mix(game.seed, seat) % TEMPLATES;
  const template = (templates[variant] ??= buildTemplate(variant));
  const values = rowValues(game, outcome, seat, view);
  if (seat === 0 && game.script?.row) return renderWithOverrides(template, values, game.script.row);
  let row = '';
  for (const { key, label, rest } of template.steps) {
    const value = values[key];
    if (value !== undefined) row += label + value;
    row += rest;
  }
  return `${row}}`;
}
