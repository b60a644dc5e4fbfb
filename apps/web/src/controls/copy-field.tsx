import { type ReactNode, useId, useRef, useState } from 'react';
import { useTranslation } from '../language/translation.ts';

export function CopyField({ label, value }: { label: string; value: string }): ReactNode {
  const { t } = useTranslation();
  const id = useId();
  const input = useRef<HTMLInputElement>(null);
  const [copiedValue, setCopiedValue] = useState<string>();

  function copy(): void {
    input.current?.select();
    // navigator.clipboard does not exist over plain HTTP, as on a home network.
    if (document.execCommand('copy')) setCopiedValue(value);
  }

  return (
    <div className="field">
      <label htmlFor={id}>{label}</label>
      <div className="row">
        <input id={id} ref={input} className="input" readOnly value={value} />
        <button type="button" className="button" aria-live="polite" onClick={copy}>
          {t(copiedValue === value ? 'shell.copied' : 'shell.copy')}
        </button>
      </div>
    </div>
  );
}
