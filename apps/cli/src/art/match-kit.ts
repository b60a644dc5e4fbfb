import { translator } from '@restat/languages/translator';
import { groupBy, isInfusion, type Names, type PictureKind, TIERS } from '@restat/stats';
import { distance } from 'fastest-levenshtein';
import { type KitFile, readKitPath } from './read-kit.ts';

/** Each thing's English name, by code. */
export type Things = Record<Exclude<PictureKind, 'skill'>, Record<string, string>>;

export function thingsOf(names: Names): Things {
  return {
    character: names.characters,
    weapon: names.weapons,
    item: names.items,
    trait: names.traits,
    tacticalSkill: names.tacticalSkills,
    tier: Object.fromEntries(TIERS.map((name) => [name, translator('en')(`tier.${name}`)])),
  };
}

export interface Match {
  path: string;
  kind: PictureKind;
  /** Things that share a name share its picture. */
  codes: string[];
  /** The name that the file's own was taken for a misspelling of. */
  takenFor?: string;
}

export interface Matches {
  matched: Match[];
  unmatched: string[];
}

/** The kit's or the game files' word for something that the game shows under another. */
const OTHER_WORDS: Record<string, string | undefined> = {
  'weapon throwing': 'throw',
  'item polaroidcamera': 'instantcamera',
  'item rapier': 'fencingrapier',
  'item twinswords': 'twinblades',
  'tier mithril': 'mythril',
  'tier demigod': 'titan',
  'tier eternity': 'immortal',
};

/** `Chaser - Dawn` looks like a Chaser, and `Call of Cadmus Lv2` like its other levels. */
function baseName(name: string): string {
  return name.replace(/ - (Crimson|Dawn)$| Lv ?\d$/, '');
}

/** What a file's name may add to the thing's own, as in `Honey Cod Steak (food)`. */
const GLOSS = /[([].*[)\]]/;

/** Finds the file for each thing. `paths` are images, with `/` between folders. */
export function matchKit(paths: readonly string[], things: Things): Matches {
  const readings = paths.toSorted().map((path) => ({ path, file: readKitPath(path.split('/')) }));
  const unmatched = readings.filter(({ file }) => file === 'unclear').map(({ path }) => path);
  const files = readings
    .flatMap(({ path, file }) => (typeof file === 'string' ? [] : { path, ...file }))
    .sort((a, b) => a.rank - b.rank);

  const matched = new Set<Match>();
  const matchOf = new Map<string, Match>();
  function take(match: Match, codes: readonly string[]): void {
    for (const code of codes.filter((one) => !matchOf.has(`${match.kind} ${one}`))) {
      matchOf.set(`${match.kind} ${code}`, match);
      matched.add(match);
      match.codes.push(code);
    }
  }

  for (const [kind, ofKind] of groupBy(files, (file) => file.kind)) {
    const names = namesFor(kind, things);
    // No item has the name that the levels of one share, but a file may.
    const codesOf = new Map([...codesBySpelling(names, baseName), ...codesBySpelling(names)]);
    const exact = (name: string): string[] | undefined =>
      codesOf.get(OTHER_WORDS[`${kind} ${spelling(name)}`] ?? spelling(name));
    const found = ofKind.map((file) => {
      const plainName = file.name.replace(GLOSS, '');
      const codes = exact(file.name) ?? exact(plainName);
      return { ...file, guessed: !codes, codes: codes ?? guess(spelling(plainName), codesOf) };
    });
    // Exact names first, so that a guess never takes the place of one.
    for (const file of found.sort((a, b) => Number(a.guessed) - Number(b.guessed))) {
      const { path, skillKey, guessed, codes } = file;
      const match: Match = { path, kind: kind === 'infusion' ? 'trait' : kind, codes: [] };
      if (guessed) match.takenFor = names[codes[0] ?? ''];
      take(match, skillKey ? codes.map((code) => `${code}-${skillKey}`) : codes);
      if (guessed && match.codes.length === 0) unmatched.push(path);
    }
  }

  for (const codes of codesBySpelling(things.item, baseName).values()) {
    const [match] = codes.flatMap((code) => matchOf.get(`item ${code}`) ?? []);
    const variants = codes.filter((code) => things.item[code] !== baseName(things.item[code]!));
    if (match) take(match, variants);
  }
  return { matched: [...matched], unmatched: unmatched.sort() };
}

/** The things that a file of this kind can be named after. */
function namesFor(kind: KitFile['kind'], things: Things): Record<string, string> {
  if (kind === 'skill') return things.character;
  if (kind !== 'trait' && kind !== 'infusion') return things[kind];
  const wanted = ([code]: [string, string]): boolean =>
    isInfusion(Number(code)) === (kind === 'infusion');
  return Object.fromEntries(Object.entries(things.trait).filter(wanted));
}

function codesBySpelling(
  names: Record<string, string>,
  shorten = (name: string): string => name,
): Map<string, string[]> {
  const codes = new Map<string, string[]>();
  for (const [code, name] of Object.entries(names)) {
    const spelt = spelling(shorten(name));
    if (spelt) codes.set(spelt, [...(codes.get(spelt) ?? []), code]);
  }
  return codes;
}

/** Without case, accents, spaces or punctuation, which file names and zip tools all change. */
function spelling(name: string): string {
  return name
    .normalize('NFKD')
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, '');
}

/** One slip is allowed for every this many letters, up to two. */
const LETTERS_A_SLIP = 7;

/** The kit has slips such as `Stempede`. Another number is another thing, and two near names are neither. */
function guess(spelt: string, codesOf: Map<string, string[]>): string[] {
  const digits = (text: string): string => text.replace(/\D/g, '');
  const [near, another] = [...codesOf].filter(
    ([known]) =>
      distance(spelt, known) <= Math.min(2, known.length / LETTERS_A_SLIP) &&
      digits(spelt) === digits(known),
  );
  return near && !another ? near[1] : [];
}
