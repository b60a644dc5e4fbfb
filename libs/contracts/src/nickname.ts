export const MAX_NICKNAME_LENGTH = 32;

/**
 * Characters that cannot be seen. They come along with a pasted name, and chat clients add them to
 * get past a filter on repeated messages. The last is a blank in Braille.
 */
const INVISIBLE = /[\p{Format}\p{Default_Ignorable_Code_Point}\u2800]/gu;
const DECOMPOSABLE = /[\u1100-\u11ff\uac00-\ud7a3]+|[\u3041-\u30ff][\u3099\u309a]/g;

/**
 * A nickname as typed or pasted, made fit for a lookup. Only Hangul and kana are composed:
 * normalising a whole name changes some real ones that hold rare Han characters.
 */
export function cleanNickname(typed: string): string {
  return typed
    .replace(INVISIBLE, '')
    .trim()
    .replace(DECOMPOSABLE, (run) => run.normalize('NFC'));
}

export type NicknameFault = 'nickname_empty' | 'nickname_too_long' | 'nickname_control_character';

/** Why a cleaned nickname cannot be anybody's, or null if it can. */
export function nicknameFault(nickname: string): NicknameFault | null {
  if (nickname === '') return 'nickname_empty';
  if ([...nickname].length > MAX_NICKNAME_LENGTH) return 'nickname_too_long';
  if (/[\p{Cc}\p{Cs}]/u.test(nickname)) return 'nickname_control_character';
  return null;
}
