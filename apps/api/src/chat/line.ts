import type { ProblemCode, Standing } from '@restat/contracts';
import { type Language, LANGUAGES, standingLabel } from '@restat/languages';
import { translator } from '@restat/languages/translator';
import { DAY_MS, type Game, HOUR_MS, MINUTE_MS, totalsOf } from '@restat/stats';

export interface LineFacts {
  nickname: string;
  standing: Standing | null;
  standingUnknown: boolean;
  /** What `games` are of. A day in UTC is labelled, since it is few viewers' own. */
  period: 'session' | 'today' | 'todayUtc';
  games: readonly Game[];
  /** Since the last renewal. */
  ageMs: number;
  possiblyBehind: boolean;
}

const FRESH_MS = 5 * MINUTE_MS;

/** The nickname is in brackets so that no line begins like a chat command. */
export function lineOf(facts: LineFacts, language: Language): string {
  const t = translator(language);
  const { nickname, standing, ageMs } = facts;
  const parts = [
    `[${nickname}] ${standingLabel(facts, t)}`,
    standing && `${standing.rp.toLocaleString(language)} RP`,
    standing?.ladderRank && t('profile.ladderRank', { rank: standing.ladderRank }),
    recordOf(facts, language),
    ageMs >= FRESH_MS && t('chat.updated', { ago: ago(ageMs, language) }),
    facts.possiblyBehind && t('chat.behind'),
  ];
  return parts.filter(Boolean).join(' · ');
}

function recordOf({ period, games }: LineFacts, language: Language): string {
  const t = translator(language);
  const name = t(period === 'session' ? 'overlay.session' : 'group.today');
  const label = period === 'todayUtc' ? `${name} (UTC)` : name;
  if (games.length === 0) return `${label}: ${t('chat.noGames')}`;
  const { wins, rpChange } = totalsOf(games, []);
  const figures: string[] = [
    t('gameCount', { count: games.length }),
    t('winCount', { count: wins }),
  ];
  if (rpChange !== null)
    figures.push(`${rpChange.toLocaleString(language, { signDisplay: 'exceptZero' })} RP`);
  return `${label}: ${figures.join(', ')}`;
}

function ago(ms: number, language: Language): string {
  const ages = new Intl.RelativeTimeFormat(language);
  if (ms >= DAY_MS) return ages.format(-Math.floor(ms / DAY_MS), 'day');
  if (ms >= HOUR_MS) return ages.format(-Math.floor(ms / HOUR_MS), 'hour');
  return ages.format(-Math.floor(ms / MINUTE_MS), 'minute');
}

const OPTIONS = `language=${LANGUAGES.join('|')}, timeZone=Asia/Seoul, delaySeconds=0…1800, overlay`;

/** Quotes nothing of the request: a viewer may have typed it, and the bot would say it. */
export function problemLine(code: ProblemCode, language: Language): string {
  const t = translator(language);
  const lines: Partial<Record<ProblemCode, string>> = {
    nickname_empty: t('chat.badNickname'),
    nickname_too_long: t('chat.badNickname'),
    nickname_control_character: t('chat.badNickname'),
    invalid_request: t('chat.badOptions', { options: OPTIONS }),
    player_not_stored: t('chat.notStored'),
    player_erased: t('problem.player_erased'),
    overlay_not_found: t('chat.overlayGone'),
    rate_limited: t('chat.busy'),
    overloaded: t('chat.busy'),
  };
  return lines[code] ?? t('chat.failed');
}
