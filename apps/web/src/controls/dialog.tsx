import { type ReactNode, useEffect, useRef, useState } from 'react';
import { Icon } from '../art/icon.tsx';
import { useTranslation } from '../language/translation.ts';

interface DialogProps {
  title: string;
  onClose: () => void;
  children: ReactNode;
}

/** Modal for as long as it is rendered. Once text is typed in it, Esc only leads to its Close button. */
export function Dialog({ title, onClose, children }: DialogProps): ReactNode {
  const { t } = useTranslation();
  const dialog = useRef<HTMLDialogElement>(null);
  const closer = useRef<HTMLButtonElement>(null);
  const [typedIn, setTypedIn] = useState(false);
  useEffect(() => dialog.current?.showModal(), []);
  useEffect(() => {
    // Browsers let a page refuse `cancel` only once in a row, so the key itself is caught.
    function holdOpen(event: KeyboardEvent): void {
      if (!typedIn || event.key !== 'Escape' || event.isComposing) return;
      event.preventDefault();
      closer.current?.focus();
    }
    document.addEventListener('keydown', holdOpen);
    return () => document.removeEventListener('keydown', holdOpen);
  }, [typedIn]);
  return (
    <dialog
      ref={dialog}
      className="dialog"
      aria-label={title}
      onClose={onClose}
      onInput={({ target }) => (target as Element).matches(':read-write') && setTypedIn(true)}
      onCancel={(event) => typedIn && event.preventDefault()}
    >
      <header>
        <h2>{title}</h2>
        <button
          ref={closer}
          className="button quiet square"
          aria-label={t('shell.close')}
          onClick={() => dialog.current?.close()}
        >
          <Icon name="close" />
        </button>
      </header>
      <div className="panel-body">{children}</div>
    </dialog>
  );
}
