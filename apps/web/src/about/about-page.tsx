import './about-page.css';
import type { ReactNode } from 'react';
import { useSite } from '../api/queries.ts';
import { Panel } from '../controls/panel.tsx';
import { useTranslation } from '../language/translation.ts';
import { useTitle } from '../shell/title.ts';
import { API_TERMS_URL } from './api-terms.ts';
import { Contact } from './contact.tsx';

const STORED = [
  'players',
  'lobbies',
  'strangers',
  'ladder',
  'streams',
  'groups',
  'visitors',
] as const;

export function AboutPage(): ReactNode {
  const { t } = useTranslation();
  const site = useSite();
  useTitle(t('about.title'));
  return (
    <div className="page about">
      <div className="page-heading">
        <h1>{t('about.title')}</h1>
        <p className="muted">{t('about.lead')}</p>
      </div>
      <Panel title={t('about.storedTitle')}>
        <dl className="panel-body">
          {STORED.map((whose) => (
            <div key={whose}>
              <dt>{t(`about.stored.${whose}.who`)}</dt>
              <dd>{t(`about.stored.${whose}.what`)}</dd>
            </div>
          ))}
        </dl>
      </Panel>
      <Panel title={t('about.erasureTitle')}>
        <div className="panel-body">
          {site && <p>{t(site.contact ? 'about.ask' : 'about.noContact')}</p>}
          {site?.contact && <Contact text={site.contact} />}
          <p>{t('about.erasure')}</p>
          <p>{t('about.erasureLeaves')}</p>
        </div>
      </Panel>
      <Panel title={t('about.sourceTitle')}>
        <div className="panel-body">
          <p>{t(site?.demo ? 'about.demoSource' : 'about.source')}</p>
          <a className="link" href={API_TERMS_URL}>
            {t('about.terms')}
          </a>
        </div>
      </Panel>
    </div>
  );
}
