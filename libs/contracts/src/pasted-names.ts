import { cleanNickname } from './nickname.ts';

/* The game allows no spaces or punctuation in a nickname, so all of these come from the list. */
const SEPARATOR = /[\t\r\n,;|、，；]/;
const BULLET = /^\s*(?:\d{1,3}[.)．]|[-*•・·])\s*/;
const WRAPPING = /^[\s"'“”‘’`*@[]+|(?<![\s"'“”‘’`*.\]])[\s"'“”‘’`*.\]]+$/g;
const PROFILE_LINK = /(?<![^\s,;|])[^\s,;|]*?\/players\/([^/?#\s,;|>)]+)[^\s,;|]*/g;

/** Words that head a list of people, in the site's languages. */
export const PEOPLE =
  /\b(?:(?:nick|user)?names?|nick|ign|players?|members?|roster)\b|닉네임|이름|멤버|명단|플레이어|ニックネーム|名前|メンバー|プレイヤー|昵称|暱稱|姓名|名字|名单|成员|玩家/i;

/** A name without what a list puts around it, or the name in a link to a profile. */
export function bareName(text: string): string {
  return cleanNickname(withoutLinks(text)).replace(BULLET, '').replace(WRAPPING, '');
}

function withoutLinks(text: string, after = ''): string {
  return text.replace(PROFILE_LINK, (_, name) => new URLSearchParams(`n=${name}`).get('n') + after);
}

/** Drops a beginning such as "Members:". */
export function withoutLabel(line: string): string {
  return line.replace(/^[^,;/:：]{1,40}[:：](?!\/)/, (label) => (PEOPLE.test(label) ? '' : label));
}

/** What stands between the separators of a list. */
export function splitList(list: string): string[] {
  return withoutLinks(list, ',')
    .split(SEPARATOR)
    .flatMap((part) => (part.includes('://') ? part : part.split(/[/／]/)))
    .map(bareName)
    .filter(Boolean);
}

export function splitWords(text: string): string[] {
  return text.split(/\s+/).map(bareName).filter(Boolean);
}

/** The nickname that words such as "Night Owl" may be, if together they could be one in the game. */
export function joinWords(text: string): string | null {
  const joined = text.replace(/\s+/g, '');
  return joined !== text && /^[\p{L}\p{N}]{2,16}$/u.test(joined) ? joined : null;
}

/**
 * The entries of a search, each once. An entry with spaces is either one nickname or several, and
 * only a lookup can tell which. A lone word stays as it was typed.
 */
export function splitSearch(typed: string): string[] {
  const text = cleanNickname(typed);
  if (/^[^\s/／@]+$/.test(text) && !SEPARATOR.test(text)) return [text];
  const entries = splitList(withoutLabel(text)).flatMap((part) =>
    joinWords(part) ? splitWords(part).join(' ') : splitWords(part),
  );
  return [...new Set(entries)];
}
