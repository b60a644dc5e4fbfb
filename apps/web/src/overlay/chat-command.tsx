import type { Overlay } from '@restat/contracts';
import { type ReactNode, useState } from 'react';
import { playerPath } from '../api/request.ts';
import { Segments } from '../controls/choices.tsx';
import { CopyField } from '../controls/copy-field.tsx';
import { useTimeZone } from '../language/time-zone.ts';
import { useLanguage, useTranslation } from '../language/translation.ts';

const COMMANDS = {
  Nightbot: (url: string) => `!commands add !rank $(urlfetch ${url})`,
  StreamElements: (url: string) => `!command add !rank $(customapi ${url})`,
};
type Bot = keyof typeof COMMANDS;

export function ChatCommand({
  overlay,
  overlayUrl,
}: {
  overlay: Overlay;
  overlayUrl: string;
}): ReactNode {
  const { t } = useTranslation();
  const pageLanguage = useLanguage();
  const [bot, setBot] = useState<Bot>('Nightbot');
  const query = new URLSearchParams({
    language: overlay.language ?? pageLanguage,
    timeZone: useTimeZone(),
    overlay: overlay.publicId,
  });
  // A bracket in the nickname would end the bot's variable.
  const path = playerPath(overlay.nickname).replaceAll('(', '%28').replaceAll(')', '%29');
  const url = new URL(`/api${path}/line?${query}`, overlayUrl).href;
  return (
    <div className="chat-command">
      <div className="field">
        <label aria-hidden>{t('overlay.chatBot')}</label>
        <Segments
          label={t('overlay.chatBot')}
          value={bot}
          options={Object.keys(COMMANDS).map((value) => ({ value, label: value }))}
          onChange={(value) => setBot(value as Bot)}
        />
      </div>
      <div className="field">
        <CopyField label={t('overlay.chatCommand', { bot })} value={COMMANDS[bot](url)} />
        <small>{t('overlay.chatHint')}</small>
      </div>
    </div>
  );
}
