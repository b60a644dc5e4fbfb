import type { Measure } from './measures.ts';

/** The game lists and names Cobalt's infusions as traits, with codes of their own. */
export function isInfusion(traitCode: number): boolean {
  return Math.floor(traitCode / 100_000) === 79;
}

export interface Build {
  coreTrait: number | null;
  /** The first subs, then the second. */
  traits: number[];
  /** Bought during a game of Cobalt, which has no sub traits. */
  infusions: number[];
  /** The tactical skill's group. */
  tacticalSkill: number | null;
  /** Q, W, E, R and T (the passive), as they were raised. Weapon skills are left out. */
  skillOrder: string;
  routeId: number | null;
}

export interface RpDetail {
  before: number | null;
  /** For the placement and kills, before the entry cost. */
  earned: number | null;
  /** What entering cost: zero or more. */
  entryCost: number | null;
  /** They left the game, and `entryCost` is the penalty that they paid in its place. */
  penalised: boolean;
}

/** What a row says beyond its Game. Whatever it lacks, or has in an odd form, is null or empty. */
export interface Detail {
  /** Such as "10.3". Only a lobby's rows name it. */
  patch: string | null;
  /** The patch's two numbers. A row of a player's list has only the second. */
  version: { season: number | null; major: number | null };
  /** Null if the row says nothing of it. */
  build: Build | null;
  /** Null outside ranked. */
  rp: RpDetail | null;
  /** The first item that each slot was built up to, by slot. */
  firstItems: { slot: number; code: number }[];
  /** Totals for the game. */
  measures: Record<Measure, number | null>;
}

/** Teammates can still save someone who is down, so not each of these is a death. */
export interface KnockDown {
  by: 'player' | 'animal' | 'restrictedArea' | 'unknown';
  /** The game's word for the character or animal. */
  killer: string | null;
  weaponCode: number | null;
  areaCode: number | null;
}

/** What a row says for its game's page alone. No statistic counts it. */
export interface Story {
  /** The game's word for it, such as `Asia2`. */
  server: string | null;
  /** Of the whole lobby. */
  averageRp: number | null;
  /** How many queued together, this player included. */
  partySize: number | null;
  /** The RP change was doubled. */
  gambit: boolean;
  /** The first three, in order. */
  killedBy: KnockDown[];
  /** The deaths that other players caused. */
  deathsTo: { characterCode: number; deaths: number }[];
}
