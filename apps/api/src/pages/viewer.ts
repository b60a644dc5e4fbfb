import { isTimeZone } from '@restat/contracts';
import { localeOf, THEMES, type Viewer, VIEWER_COOKIE } from '@restat/contracts/drawing';
import { firstKnownLanguage, type Language } from '@restat/languages';
import { parse } from 'cookie';
import type { Request } from 'express';

/** For a first visit. A wrong guess is put right at hydration, and in the cookie for next time. */
const LIKELY_ZONES: Partial<Record<Language, string>> = {
  ko: 'Asia/Seoul',
  ja: 'Asia/Tokyo',
  zh: 'Asia/Shanghai',
};

const LISTED_ZONES = new Set(['UTC', ...Intl.supportedValuesOf('timeZone')]);

/** The list is quicker to ask, but lacks a zone's other names, such as Asia/Kolkata. */
function knownZone(name: string | null): string | undefined {
  return name && (LISTED_ZONES.has(name) || isTimeZone(name)) ? name : undefined;
}

/** Whatever cannot be read in the cookie or in Accept-Language counts as absent. */
export function viewerOf(request: Request): Viewer {
  const told = new URLSearchParams(parse(request.headers.cookie ?? '')[VIEWER_COOKIE]);
  const tags = request.acceptsLanguages();
  const language = firstKnownLanguage([told.get('language') ?? '', ...tags]);
  return {
    language,
    locale: localeOf(language, tags),
    timeZone: knownZone(told.get('timeZone')) ?? LIKELY_ZONES[language] ?? 'UTC',
    theme: THEMES.find((theme) => theme === told.get('theme')) ?? null,
  };
}
