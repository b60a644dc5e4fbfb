import type { KnockDown, Story } from '@restat/stats';
import { z } from 'zod';
import { within } from './read-detail.ts';
import { WEAPON_TYPES } from './read-names.ts';
import type { WireRow } from './wire-row.ts';

/** A row has keys for its first three knock-downs, though it calls each a death. */
const KNOCK_DOWN_SUFFIXES = ['', '2', '3'] as const;

const KILLERS = new Map<unknown, KnockDown['by']>([
  ['player', 'player'],
  ['wildAnimal', 'animal'],
  ['restrictedArea', 'restrictedArea'],
]);

/** Like `readDetail`, it never fails. */
export function readStory(row: WireRow): Story {
  return {
    server: wordOf(row.serverName),
    averageRp: within(row.mmrAvg, 0),
    partySize: within(row.preMade, 1, 24),
    gambit: row.gambit === true,
    killedBy: KNOCK_DOWN_SUFFIXES.flatMap((suffix) => readKnockDown(row, suffix) ?? []),
    deathsTo: readDeathsTo(row),
  };
}

const countsSchema = z.record(z.string().regex(/^\d{1,9}$/), z.int32().min(1));

/** `deathDetails` is JSON inside a string, such as `{"22":1,"53":1}`. */
function readDeathsTo({ deathDetails }: WireRow): Story['deathsTo'] {
  try {
    const counts = countsSchema.parse(JSON.parse(deathDetails as string));
    return Object.entries(counts).map(([code, deaths]) => ({
      characterCode: Number(code),
      deaths,
    }));
  } catch {
    return [];
  }
}

function readKnockDown(row: WireRow, suffix: '' | '2' | '3'): KnockDown | null {
  const by = KILLERS.get(row[`killer${suffix}`]);
  const areaCode = within(Number(wordOf(row[`placeOfDeath${suffix}`])), 1);
  if (!by && areaCode === null) return null;
  return {
    by: by ?? 'unknown',
    killer: wordOf(row[`killerCharacter${suffix}`]),
    weaponCode: WEAPON_TYPES.indexOf(wordOf(row[`killerWeapon${suffix}`]) ?? '') + 1 || null,
    areaCode,
  };
}

/** One of the game's internal names. */
function wordOf(value: unknown): string | null {
  return typeof value === 'string' && /^\w{1,40}$/.test(value) && value !== 'None' ? value : null;
}
