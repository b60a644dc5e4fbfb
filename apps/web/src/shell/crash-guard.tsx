import { t } from 'i18next';
import { Component, type ReactNode } from 'react';
import { Blank } from '../controls/states.tsx';

/** Keeps the header and search alive when a page throws, or its script is gone after an upgrade. */
export class CrashGuard extends Component<{ children: ReactNode }, { crashed: boolean }> {
  override state = { crashed: false };

  static getDerivedStateFromError(): { crashed: boolean } {
    return { crashed: true };
  }

  override render(): ReactNode {
    if (!this.state.crashed) return this.props.children;
    return (
      <Blank icon="alert" title={t('shell.failed')} hint={t('problem.internal_error')}>
        <button className="button" onClick={() => location.reload()}>
          {t('shell.retry')}
        </button>
      </Blank>
    );
  }
}
