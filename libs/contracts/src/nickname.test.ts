import { LANGUAGES } from '@restat/languages';
import { translator } from '@restat/languages/translator';
import { expect, test } from 'vitest';
import { MAX_NICKNAME_LENGTH } from './nickname.ts';

test.each(LANGUAGES)('the phrases of %s give the true limit of a nickname', (language) => {
  for (const key of ['problem.nickname_too_long', 'chat.badNickname'])
    expect(translator(language)(key)).toContain(String(MAX_NICKNAME_LENGTH));
});
