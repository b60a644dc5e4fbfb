import type { Language } from '@restat/languages';
import type { Problem } from './problem.ts';
import type { Unfinished } from './renewal.ts';

/* What the API, the site's server bundle and the browser tell each other about a page. */

export const THEMES = ['light', 'dark'] as const;
export type Theme = (typeof THEMES)[number];

/** The site's one cookie. Its value is a query string of `language`, `theme` and `timeZone`. */
export const VIEWER_COOKIE = 'restat';

/** All that a page depends on of the person who asks for it. */
export interface Viewer {
  language: Language;
  /** For dates and numbers: the language, or a region of it such as `en-GB`. */
  locale: string;
  timeZone: string;
  /** Null follows the device. */
  theme: Theme | null;
}

/** The browser's region keeps its own order of day and month, and its own clock. */
export function localeOf(language: Language, tags: readonly string[]): string {
  return (
    tags.find((tag) => /^\w+-[A-Z]{2}$/.test(tag) && tag.startsWith(`${language}-`)) ?? language
  );
}

export interface PageRequest {
  /** The path and the query. */
  address: string;
  viewer: Viewer;
  /** Of the page's player or group, as their socket names it. It is read before their data is. */
  version?: string;
  /** The answer to a Renew form that brought no new page. */
  renewal?: Problem | Unfinished;
}

export interface QueryAnswer {
  queryKey: readonly unknown[];
  data?: unknown;
  problem?: Problem;
  /** In place of `data`, for what all pages share. A browser keeps it from one visit to the next. */
  path?: string;
}

/** The id of the element in which a page has its `Drawing`, as JSON. */
export const DRAWING_ID = 'drawing';

/** What a page was drawn from, so that the browser can draw the very same. */
export interface Drawing extends PageRequest {
  /** On the server's clock. */
  drawnAt: number;
  /** Of the history entry, if a redirect gave it any. */
  state?: unknown;
  answers: QueryAnswer[];
  /** Dates as the server worded them, since no two engines word all of them alike. */
  dates: Record<string, string>;
}

export interface DrawnPage {
  /** What goes into the root element. */
  html: string;
  siteName: string;
  title: string;
  /** What a shared link shows under the title. */
  description: string;
  /** The address leads nowhere. */
  missing: boolean;
  /** How soon the page would ask again by itself for anything that it shows. */
  pollsInMs: number;
  drawing: Drawing;
}

/** Answers a GET of the API without a request. Throws if it cannot say for now. */
export type ReadApi = (path: string) => Promise<{ body: unknown } | { problem: Problem }>;

/** What the site's server bundle exports. */
export interface PageDrawer {
  drawPage: (request: PageRequest, read: ReadApi) => Promise<DrawnPage>;
}
