import { type Language, LANGUAGE_LIST, LANGUAGES } from '@restat/languages';
import type { ReactNode } from 'react';
import { Segments } from '../controls/choices.tsx';
import { FieldForm } from '../controls/field-form.tsx';
import { useTranslation } from '../language/translation.ts';

const MAX_DELAY_SECONDS = 1800;

export function DelayForm({
  delaySeconds,
  onSave,
}: {
  delaySeconds: number;
  onSave: (seconds: number) => void;
}): ReactNode {
  const { t } = useTranslation();
  return (
    <FieldForm
      label={t('overlay.delay')}
      action={t('overlay.save')}
      hint={t('overlay.delayHint')}
      type="number"
      min={0}
      max={MAX_DELAY_SECONDS}
      defaultValue={delaySeconds}
      onSubmit={(seconds) => onSave(Number(seconds))}
    />
  );
}

export function LanguageField({
  language,
  onChange,
}: {
  language: Language | null;
  onChange: (language: Language | null) => void;
}): ReactNode {
  const { t } = useTranslation();
  return (
    <div className="field">
      <label aria-hidden>{t('overlay.language')}</label>
      <Segments
        label={t('overlay.language')}
        value={language ?? ''}
        options={[
          { value: '', label: t('overlay.obsLanguage') },
          ...LANGUAGES.map((value) => ({ value, label: LANGUAGE_LIST[value].name })),
        ]}
        onChange={(value) => onChange(LANGUAGES.find((known) => known === value) ?? null)}
      />
    </div>
  );
}
