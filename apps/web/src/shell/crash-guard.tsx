import { Component, type ReactNode } from 'react';
import { Blank } from '../controls/states.tsx';
import { useTranslation } from '../language/translation.ts';

/** Keeps the header and search alive when a page throws, or its script is gone after an upgrade. */
export class CrashGuard extends Component<{ children: ReactNode }, { crashed: boolean }> {
  override state = { crashed: false };

  static getDerivedStateFromError(): { crashed: boolean } {
    return { crashed: true };
  }

  override render(): ReactNode {
    return this.state.crashed ? <Crashed /> : this.props.children;
  }
}

function Crashed(): ReactNode {
  const { t } = useTranslation();
  return (
    <Blank icon="alert" title={t('shell.failed')} hint={t('problem.internal_error')}>
      <button className="button" onClick={() => location.reload()}>
        {t('shell.retry')}
      </button>
    </Blank>
  );
}
