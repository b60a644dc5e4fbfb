import { translator } from '@restat/languages/translator';
import { type Names, type PictureKind, TIERS } from '@restat/stats';
import { distance } from 'fastest-levenshtein';
import { readKitPath } from './read-kit.ts';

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
const OTHER_WORDS: Partial<Record<`${PictureKind} ${string}`, string>> = {
  'weapon throwing': 'throw',
  'tier mithril': 'mythril',
  'tier demigod': 'titan',
  'tier eternity': 'immortal',
};

/** Shorter names are a letter away from too many others. */
const SHORTEST_TO_CORRECT = 7;

/** Finds the file for each thing. `paths` are images, with `/` between folders. */
export function matchKit(paths: readonly string[], things: Things): Matches {
  const files = paths.toSorted().map((path) => ({ path, file: readKitPath(path.split('/')) }));
  const unmatched = files.filter(({ file }) => file === 'unclear').map(({ path }) => path);
  const clear = files.flatMap(({ path, file }) =>
    typeof file === 'string' ? [] : { path, ...file },
  );

  const matched: Match[] = [];
  const taken = new Set<string>();
  const isFree = (kind: PictureKind, code: string): boolean => !taken.has(`${kind} ${code}`);
  function take(match: Match): void {
    const codes = match.codes.filter((code) => isFree(match.kind, code));
    for (const code of codes) taken.add(`${match.kind} ${code}`);
    if (codes.length > 0) matched.push({ ...match, codes });
  }

  const numbered = clear.filter((file) => 'code' in file).sort((a, b) => a.rank - b.rank);
  for (const { path, kind, code } of numbered) take({ path, kind, codes: [code] });

  const named = clear.filter((file) => 'name' in file);
  for (const kind of new Set(named.map((file) => file.kind))) {
    const codesOf = codesBySpelling(things[kind]);
    const misspelt = [];
    for (const { path, name } of named.filter((file) => file.kind === kind)) {
      const spelt = OTHER_WORDS[`${kind} ${spelling(name)}`] ?? spelling(name);
      const codes = codesOf.get(spelt);
      if (codes) take({ path, kind, codes });
      else misspelt.push({ path, spelt });
    }
    // Only after every exact name, so that a guess never takes the place of one.
    for (const { path, spelt } of misspelt) {
      const [codes, another] = [...codesOf].filter(([known]) => isSlipFor(spelt, known));
      const code = another ? undefined : codes?.[1].find((one) => isFree(kind, one));
      if (code) take({ path, kind, codes: codes![1], takenFor: things[kind][code] });
      else unmatched.push(path);
    }
  }
  return { matched, unmatched: unmatched.sort() };
}

function codesBySpelling(names: Record<string, string>): Map<string, string[]> {
  const codes = new Map<string, string[]>();
  for (const [code, name] of Object.entries(names)) {
    const spelt = spelling(name);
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

/** The kit has slips of one letter, such as `Stempede`. Another number is another thing. */
function isSlipFor(spelt: string, known: string): boolean {
  const digits = (text: string): string => text.replace(/\D/g, '');
  return (
    known.length >= SHORTEST_TO_CORRECT &&
    distance(spelt, known) === 1 &&
    digits(spelt) === digits(known)
  );
}
