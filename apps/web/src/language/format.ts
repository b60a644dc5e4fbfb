import type { Language } from '@restat/languages';
import { DAY_MS } from '@restat/stats';
import { t } from 'i18next';
import { useLanguage } from './translation.ts';

type Figure = (value: number | null) => string;
type Moment = (at: string | number) => string;

/** Figures show a dash for null. Moments are in the visitor's time zone. */
export interface Format {
  whole: Figure;
  tenths: Figure;
  percent: Figure;
  signed: Figure;
  /** To three digits, however large or small. */
  rough: Figure;
  signedTenths: Figure;
  date: Moment;
  monthDay: Moment;
  day: Moment;
  time: Moment;
  dateTime: Moment;
  /** With the times of day, unless it lasts for days. */
  period: (from: string, to: string) => string;
  ago: (at: string, now: number) => string;
  duration: (seconds: number) => string;
}

const AGE_UNITS = [
  ['day', 86_400],
  ['hour', 3600],
  ['minute', 60],
] as const;

function createFormat(locale: string): Format {
  function figure(options: Intl.NumberFormatOptions): Figure {
    const numbers = new Intl.NumberFormat(locale, options);
    return (value) => (value === null ? '–' : numbers.format(value));
  }
  function moment(options: Intl.DateTimeFormatOptions): Moment {
    const dates = new Intl.DateTimeFormat(locale, options);
    return (at) => dates.format(new Date(at));
  }
  const ages = new Intl.RelativeTimeFormat(locale);
  const oneDecimal = { minimumFractionDigits: 1, maximumFractionDigits: 1 };

  return {
    whole: figure({ maximumFractionDigits: 0 }),
    tenths: figure(oneDecimal),
    percent: figure({ style: 'percent', ...oneDecimal }),
    signed: figure({ signDisplay: 'exceptZero' }),
    rough: figure({ maximumSignificantDigits: 3 }),
    signedTenths: figure({ signDisplay: 'exceptZero', ...oneDecimal }),
    date: moment({ year: 'numeric', month: 'short', day: 'numeric' }),
    monthDay: moment({ month: 'short', day: 'numeric' }),
    day: moment({ weekday: 'short', year: 'numeric', month: 'short', day: 'numeric' }),
    time: moment({ timeStyle: 'short' }),
    dateTime: moment({ dateStyle: 'medium', timeStyle: 'short' }),
    period(from, to) {
      const [start, end] = [Date.parse(from), Date.parse(to)];
      const timeStyle = end - start < 2 * DAY_MS ? 'short' : undefined;
      return new Intl.DateTimeFormat(locale, { dateStyle: 'medium', timeStyle }).formatRange(
        start,
        end,
      );
    },
    ago(at, now) {
      const seconds = (now - Date.parse(at)) / 1000;
      const step = AGE_UNITS.find(([, size]) => seconds >= size);
      return step ? ages.format(-Math.floor(seconds / step[1]), step[0]) : t('justNow');
    },
    duration: (seconds) => `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, '0')}`,
  };
}

const formats: Partial<Record<Language, Format>> = {};

export function useFormat(): Format {
  const language = useLanguage();
  // The browser's region keeps its own order of day and month, and its own clock.
  return (formats[language] ??= createFormat(
    navigator.languages.find((tag) => isRegionOf(language, tag)) ?? language,
  ));
}

/** Not so for zh-TW, which is written in another script than the site's Chinese. */
function isRegionOf(language: Language, tag: string): boolean {
  const script = (of: string): string | undefined => new Intl.Locale(of).maximize().script;
  return new RegExp(`^${language}-[A-Z]{2}$`).test(tag) && script(tag) === script(language);
}

/** A share or an average, which does not exist without games. */
export function per(amount: number | null, games: number): number | null {
  return amount === null || games === 0 ? null : amount / games;
}
