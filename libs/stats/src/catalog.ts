export const LANGUAGES = ['en', 'ko'] as const;
export type Language = (typeof LANGUAGES)[number];

/** Display names by code, in one language. */
export interface Names {
  characters: Record<string, string>;
  weapons: Record<string, string>;
  items: Record<string, string>;
}
