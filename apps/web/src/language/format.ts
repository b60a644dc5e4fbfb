import { type Drawing, localeOf } from '@restat/contracts/drawing';
import type { Language, Translate } from '@restat/languages';
import { DAY_MS } from '@restat/stats';
import { useTranslation } from './translation.ts';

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
  /** Of a date such as 2027-01-05, which is the same in every time zone. */
  calendarDay: Moment;
  day: Moment;
  time: Moment;
  dateTime: Moment;
  dayAndTime: Moment;
  /** With the times of day, unless it lasts for days. */
  period: (from: string, to: string) => string;
  ago: (at: string, now: number) => string;
  duration: (seconds: number) => string;
}

const DATE_FORMATS = [
  'date',
  'monthDay',
  'calendarDay',
  'day',
  'time',
  'dateTime',
  'period',
  'dayAndTime',
] as const;

const AGE_UNITS = [
  ['day', 86_400],
  ['hour', 3600],
  ['minute', 60],
] as const;

function createFormat(language: Language, wanted: string, t: Translate, timeZone?: string): Format {
  // A region does not count if it writes another script, as Taiwan does.
  const locale = scriptOf(wanted) === scriptOf(language) ? wanted : language;
  function figure(options: Intl.NumberFormatOptions): Figure {
    const numbers = new Intl.NumberFormat(locale, options);
    return (value) => (value === null ? '–' : numbers.format(value));
  }
  function moment(options: Intl.DateTimeFormatOptions): Moment {
    let dates: Intl.DateTimeFormat;
    return (at) =>
      (dates ??= new Intl.DateTimeFormat(locale, { timeZone, ...options })).format(new Date(at));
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
    calendarDay: moment({ month: 'short', day: 'numeric', timeZone: 'UTC' }),
    day: moment({ weekday: 'short', year: 'numeric', month: 'short', day: 'numeric' }),
    time: moment({ timeStyle: 'short' }),
    dateTime: moment({ dateStyle: 'medium', timeStyle: 'short' }),
    period(from, to) {
      const [start, end] = [Date.parse(from), Date.parse(to)];
      const timeStyle = end - start < 2 * DAY_MS ? 'short' : undefined;
      return new Intl.DateTimeFormat(locale, {
        dateStyle: 'medium',
        timeStyle,
        timeZone,
      }).formatRange(start, end);
    },
    dayAndTime: moment({ month: 'short', day: 'numeric', hour: 'numeric', minute: '2-digit' }),
    ago(at, now) {
      const seconds = (now - Date.parse(at)) / 1000;
      const step = AGE_UNITS.find(([, size]) => seconds >= size);
      return step ? ages.format(-Math.floor(seconds / step[1]), step[0]) : t('justNow');
    },
    duration: (seconds) => `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, '0')}`,
  };
}

function scriptOf(tag: string): string | undefined {
  return new Intl.Locale(tag).maximize().script;
}

export function browserFormat(language: Language, t: Translate): Format {
  return createFormat(language, localeOf(language, navigator.languages), t);
}

/** Formatters are slow to make and large, and a server meets any number of regions and zones. */
const MAX_FORMATS = 50;
const formats = new Map<string, Format>();

/** Notes each date in the drawing as the server words it, and gives that again during hydration. */
export function drawnFormat({ viewer, dates }: Drawing, t: Translate): Format {
  const { language, locale, timeZone } = viewer;
  const key = `${locale} ${timeZone}`;
  if (formats.size >= MAX_FORMATS) formats.clear();
  const format = formats.get(key) ?? createFormat(language, locale, t, timeZone);
  formats.set(key, format);
  const noted = DATE_FORMATS.map((name) => [
    name,
    (...times: [string, string]) =>
      (dates[`${name} ${times}`] ??= (format[name] as Format['period'])(...times)),
  ]);
  const drawn: Format = { ...format, ...Object.fromEntries(noted) };
  // A drawn page is kept, and may be read without script. "Just now" would not stay true.
  return { ...drawn, ago: (at) => drawn.dayAndTime(at) };
}

export function useFormat(): Format {
  return useTranslation().format;
}

/** A share or an average, which does not exist without games. */
export function per(amount: number | null, games: number): number | null {
  return amount === null || games === 0 ? null : amount / games;
}
