import { hash } from 'node:crypto';
import type { Game, Item, Mode } from '@restat/stats';
import { z } from 'zod';

const MODE_BY_CODE: Record<number, Mode | undefined> = {
  2: 'normal',
  3: 'ranked',
  4: 'cobalt',
  6: 'cobalt',
  9: 'loneWolf',
  13: 'rumble',
};

const count = z.int32().min(0);
const extra = count.nullish();
const rp = z.int32().nullish();
const bySlot = z.record(z.string().regex(/^\d$/), extra).nullish();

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
  playerDeaths: extra,
  duration: extra,
  seasonId: extra,
  teamNumber: extra,
  characterLevel: extra,
  bestWeapon: extra,
  teamKill: extra,
  victory: extra,
  escapeState: extra,
  giveUp: extra,
  mlbot: z.boolean().nullish(),
  isMLBot: z.boolean().nullish(),
  mmrBefore: rp,
  mmrAfter: rp,
  rankPoint: rp,
  equipment: bySlot,
  equipmentGrade: bySlot,
});
type Row = z.infer<typeof rowSchema>;

/** All that the functions here read of a row. */
export const USED_KEYS = [...Object.keys(rowSchema.shape), 'nickname', 'userCode'];

const ESCAPED = 3;

export type WireRow = Record<string, unknown>;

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
  const rpAfter = mode === 'ranked' ? readRpAfter(row) : null;
  const rpBefore = row.mmrBefore ?? null;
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
      won: row.victory === 1,
      escaped: row.escapeState === ESCAPED,
      gaveUp: row.giveUp === 1,
      bot: row.mlbot === true || row.isMLBot === true,
      kills: row.playerKill,
      deaths: row.playerDeaths ?? 0,
      assists: row.playerAssistant,
      teamKills: row.teamKill ?? 0,
      damage: row.damageToPlayer,
      // Not mmrGain, which leaves out a leaver's penalty and a gambit game's doubling.
      rpChange: rpAfter === null || rpBefore === null ? null : rpAfter - rpBefore,
      rpAfter,
      equipment: readEquipment(row),
    },
  };
}

/** A penalised leaver has mmrAfter 0, and some keys get no mmrAfter: rankPoint then has the RP. */
function readRpAfter({ mmrAfter, rankPoint, giveUp }: Row): number | null {
  if (mmrAfter === 0 && giveUp === 1) return rankPoint ?? null;
  return mmrAfter ?? (rankPoint || null);
}

function readEquipment({ equipment, equipmentGrade }: Row): Item[] {
  const items: Item[] = [];
  for (const [slot, code] of Object.entries(equipment ?? {})) {
    if (code) items.push({ slot: Number(slot), code, grade: equipmentGrade?.[slot] ?? 0 });
  }
  return items;
}

/** The year rules out 0001, the game's "unset". The milliseconds only repeat the seconds. */
const TIME = /^(2\d{3}-\d\d-\d\dT\d\d:\d\d:\d\d)(?:\.\d+)?(?:Z|([+-]\d\d):?(\d\d))$/;

export function readStartedAt({ startDtm }: WireRow): string | null {
  const [, local, hours = '+00', minutes = '00'] =
    TIME.exec(typeof startDtm === 'string' ? startDtm : '') ?? [];
  const at = Date.parse(`${local}${hours}:${minutes}`);
  return local && !Number.isNaN(at) ? new Date(at).toISOString() : null;
}

export function readGameId(wire: WireRow): number | null {
  const { gameId } = wire;
  return typeof gameId === 'number' && Number.isSafeInteger(gameId) && gameId > 0 ? gameId : null;
}

/** Postgres text holds neither NUL nor a lone surrogate. */
export const storableText = z.string().regex(/^[^\0\p{Cs}]{1,200}$/u);

/**
 * Who a row is about. Only newer rows have a userCode, which survives renames. It is only ever
 * compared, so a hash stands for it from here on.
 */
export function readOwner(wire: WireRow): { nickname: string | null; userCode: string | null } {
  const code = storableText.safeParse(wire.userCode).data;
  return {
    nickname: storableText.safeParse(wire.nickname).data ?? null,
    userCode: code ? hash('sha256', code, 'base64url') : null,
  };
}
