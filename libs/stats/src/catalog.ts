/** Display names by code, in one language. */
export interface Names {
  characters: Record<string, string>;
  weapons: Record<string, string>;
  items: Record<string, string>;
  traits: Record<string, string>;
  /** By group. */
  tacticalSkills: Record<string, string>;
  /** By the game's own word for each, such as `Tanker`. */
  roles: Record<string, string>;
  /** By character code, their one or two roles. */
  characterRoles: Record<string, string[]>;
}

export function noNames(): Names {
  return {
    characters: {},
    weapons: {},
    items: {},
    traits: {},
    tacticalSkills: {},
    roles: {},
    characterRoles: {},
  };
}

export interface ItemStat {
  name: string;
  amount: number;
  /** 0.25 stands for 25%. */
  fraction: boolean;
}

/** What only an opened game or item needs, in one language. */
export interface Glossary {
  /** By item code. */
  itemStats: Record<string, ItemStat[]>;
  /** By character code and key, such as `7-Q`. */
  skills: Record<string, string>;
  /** By code. */
  areas: Record<string, string>;
  /** These three go by the game's own word for each, such as `LiDailin`. */
  characters: Record<string, string>;
  animals: Record<string, string>;
  servers: Record<string, string>;
}

export function noGlossary(): Glossary {
  return { itemStats: {}, skills: {}, areas: {}, characters: {}, animals: {}, servers: {} };
}

/** Asia, North America, Europe, South America, Asia 2 and Asia 3. */
export const SERVER_CODES = [10, 12, 13, 14, 17, 18] as const;
