import { hash } from 'node:crypto';
import {
  byStatistic,
  COHORTS,
  type Game,
  GAME_SETTLES_MS,
  isFuture,
  type Item,
  type MEASURES,
  type Mode,
  STATISTICS,
} from '@restat/stats';
import { z } from 'zod';

export const MODE_BY_CODE: Record<number, Mode | undefined> = {
  2: 'normal',
  3: 'ranked',
  4: 'cobalt',
  6: 'cobalt',
  8: 'union',
  9: 'loneWolf',
  13: 'rumble',
};

const count = z.int32().min(0);

/** An odd value in one of these counts as a missing one, and never costs the row. */
function optional<T>(schema: z.ZodType<T>): z.ZodType<T | undefined> {
  return schema.optional().catch(undefined);
}
const extra = optional(count);
const rp = optional(z.int32());
const flag = optional(z.union([z.boolean(), z.int().transform((value) => value === 1)]));
const bySlot = optional(z.record(z.string(), extra));

/** Only what the site uses. The game omits keys freely, so few are required. */
const rowSchema = z.object({
  gameId: z.int().min(1),
  startDtm: z.string(),
  matchingMode: z.int32(),
  characterNum: count,
  gameRank: count,
  playerKill: count,
  playerAssistant: count,
  damageToPlayer: count,
  duration: optional(count.max(GAME_SETTLES_MS / 1000)),
  seasonId: extra,
  teamNumber: extra,
  characterLevel: extra,
  bestWeapon: extra,
  victory: flag,
  escapeState: extra,
  giveUp: flag,
  mlbot: flag,
  isMLBot: flag,
  gambit: flag,
  mmrBefore: rp,
  mmrAfter: rp,
  mmrGain: rp,
  mmrGainGambit: rp,
  rankPoint: rp,
  equipment: bySlot,
  equipmentGrade: bySlot,
  traitFirstCore: extra,
  tacticalSkillGroup: extra,
});
type Row = z.infer<typeof rowSchema>;

const ESCAPED = 3;

/** Every key that is read from a row. The simulator must have each, and has only the game's own. */
export type RowKey =
  | keyof Row
  | (typeof STATISTICS)[keyof typeof STATISTICS]
  | (typeof MEASURES)[keyof typeof MEASURES]
  | ('nickname' | 'userCode' | 'matchSize' | 'botAdded' | 'serverName' | 'preMade')
  | ('versionSeason' | 'versionMajor' | 'mmrAvg' | 'mmrGainInGame' | 'mmrLossEntryCost')
  | ('traitFirstSub' | 'traitSecondSub' | 'skillOrderInfo' | 'routeIdOfStart')
  | ('equipFirstItemForLog' | 'deathDetails')
  | `${'killer' | 'killerCharacter' | 'killerWeapon' | 'placeOfDeath'}${'' | '2' | '3'}`;

/** A row has many more keys, which are kept but cannot be read by name. */
export type WireRow = { [Key in RowKey]?: unknown };

/** A wire row as a Game, or why it cannot be one. */
export function readGame(wire: WireRow): { game: Game } | { fault: string } {
  const parsed = rowSchema.safeParse(wire);
  if (!parsed.success) {
    return {
      fault: parsed.error.issues
        .map(({ path, message }) => `${String(path[0])}: ${message}`)
        .join('; '),
    };
  }
  const row = parsed.data;
  const startedAt = readStartedAt(wire);
  if (!startedAt) return { fault: 'startDtm: not a time at which a game could have started' };
  const mode = MODE_BY_CODE[row.matchingMode] ?? 'unknown';
  const ranked = mode === 'ranked';
  return {
    game: {
      gameId: row.gameId,
      startedAt,
      durationSeconds: row.duration ?? 0,
      mode,
      seasonId: row.seasonId ?? 0,
      team: row.teamNumber ?? 0,
      characterCode: row.characterNum,
      characterLevel: row.characterLevel ?? 0,
      weaponCode: row.bestWeapon ?? 0,
      placement: row.gameRank,
      won: row.victory ?? false,
      escaped: row.escapeState === ESCAPED,
      gaveUp: row.giveUp ?? false,
      bot: row.mlbot === true || row.isMLBot === true,
      ...byStatistic((name) => extra.parse(wire[STATISTICS[name]]) ?? 0),
      rpChange: ranked ? readRpChange(row) : null,
      rpAfter: ranked ? readRpAfter(row) : null,
      equipment: readEquipment(row),
      coreTrait: row.traitFirstCore || null,
      tacticalSkill: row.tacticalSkillGroup || null,
    },
  };
}

/** A penalised leaver has mmrAfter 0, and some keys get no mmrAfter: rankPoint then has the RP. */
function readRpAfter({ mmrAfter, rankPoint, giveUp }: Row): number | null {
  if (mmrAfter === 0 && giveUp) return rankPoint ?? null;
  return mmrAfter ?? (rankPoint || null);
}

/** The difference comes first: mmrGain is 0 for a penalised leaver, and not doubled by a gambit. */
function readRpChange(row: Row): number | null {
  const { mmrBefore, mmrGain, mmrGainGambit, gambit, giveUp } = row;
  const after = readRpAfter(row);
  if (after !== null && mmrBefore !== undefined) return after - mmrBefore;
  if (giveUp && mmrGain === 0) return null;
  return (gambit ? mmrGainGambit : mmrGain) ?? null;
}

function readEquipment({ equipment, equipmentGrade }: Row): Item[] {
  const items: Item[] = [];
  for (const [slot, code] of Object.entries(equipment ?? {})) {
    if (code && /^\d$/.test(slot))
      items.push({ slot: Number(slot), code, grade: equipmentGrade?.[slot] ?? 0 });
  }
  return items;
}

/** The year rules out 0001, the game's "unset". The milliseconds only repeat the seconds. */
const TIME = /^(2\d{3}-\d\d-\d\dT\d\d:\d\d:\d\d)(?:\.\d+)?(?:Z|([+-]\d\d):?(\d\d))$/;

export function readStartedAt({ startDtm }: WireRow): string | null {
  const [, local, hours = '+00', minutes = '00'] =
    TIME.exec(typeof startDtm === 'string' ? startDtm : '') ?? [];
  const at = Date.parse(`${local}${hours}:${minutes}`);
  return local && !Number.isNaN(at) && !isFuture(at) ? new Date(at).toISOString() : null;
}

export function readGameId(wire: WireRow): number | null {
  const { gameId } = wire;
  return typeof gameId === 'number' && Number.isSafeInteger(gameId) && gameId > 0 ? gameId : null;
}

/** How many people and bots a row's match began with. Bots have rows in some matches only. */
export function readLobbySize(wire: WireRow): { people: number | null; bots: number } {
  return { people: extra.parse(wire.matchSize) || null, bots: extra.parse(wire.botAdded) ?? 0 };
}

/** Postgres text holds neither NUL nor a lone surrogate. */
export const storableText = z.string().regex(/^[^\0\p{Cs}]{1,200}$/u);

export interface Owner {
  nickname: string | null;
  userCode: string | null;
  /** See `COHORTS`. It is all that is kept of a stranger. */
  cohort: number | null;
}

/**
 * Who a row is about. Only newer rows have a userCode, which survives renames. It is only ever
 * compared, so a hash stands for it from here on.
 */
export function readOwner(wire: WireRow): Owner {
  const code = storableText.safeParse(wire.userCode).data;
  const nickname = storableText.safeParse(wire.nickname).data ?? null;
  return {
    nickname,
    userCode: code ? hash('sha256', code, 'base64url') : null,
    cohort: nickname === null ? null : cohortOf(nickname),
  };
}

export function cohortOf(nickname: string): number {
  return parseInt(hash('sha256', nickname).slice(0, 4), 16) % COHORTS;
}
