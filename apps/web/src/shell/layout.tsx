import './layout.css';
import { type ReactNode, useEffect, useEffectEvent, useRef } from 'react';
import { Link, NavLink, Outlet, useLocation, useNavigationType } from 'react-router';
import { API_TERMS_URL } from '../about/api-terms.ts';
import { useCatalogQuery, useSite, useSiteIsBusy } from '../api/queries.ts';
import { Icon } from '../art/icon.tsx';
import logo from '../art/logo.svg';
import { Notice } from '../controls/states.tsx';
import { useDrawing } from '../drawing/drawn.ts';
import { LanguageMenu } from '../language/language-menu.tsx';
import { NamesNotice } from '../language/names-notice.tsx';
import { useLanguage, useTranslation } from '../language/translation.ts';
import { SearchBox } from '../search/search-box.tsx';
import { CrashGuard } from './crash-guard.tsx';
import { chosenTheme, useDocumentTheme, useTheme } from './theme.ts';

export function Layout(): ReactNode {
  const { t } = useTranslation();
  const site = useSite();
  const { pathname } = useLocation();
  const navigation = useNavigationType();
  const main = useRef<HTMLElement>(null);
  useDocumentTheme();
  const drawnZone = useDrawing()?.viewer.timeZone;
  const catalog = useCatalogQuery(useLanguage());

  const startAtTop = useEffectEvent(() => {
    if (navigation !== 'PUSH') return;
    scrollTo(0, 0);
    main.current?.focus({ preventScroll: true });
  });
  useEffect(() => startAtTop(), [pathname]);

  return (
    <div className="site">
      <header className="masthead">
        <a className="skip button" href="#content">
          {t('shell.skip')}
        </a>
        {site?.demo && (
          <p className="demo-notice">
            <b>{t('shell.demo')}</b> {t('shell.demoNotice')}
          </p>
        )}
        <div className="column">
          <Link className="wordmark" to="/" aria-label={site?.name ?? t('shell.home')}>
            <img src={logo} alt="" width="26" height="26" />
            <span>{site?.name}</span>
          </Link>
          <nav aria-label={t('shell.navigation')}>
            <NavLink to="/leaderboard">{t('leaderboard.title')}</NavLink>
            <NavLink to="/characters">{t('characters.title')}</NavLink>
          </nav>
          {pathname !== '/' && <SearchBox />}
          <Switches />
        </div>
      </header>
      <main id="content" className="column" ref={main} tabIndex={-1}>
        <BusyNotice />
        <NamesNotice query={catalog} of="catalog" />
        <CrashGuard key={pathname}>
          <Outlet />
        </CrashGuard>
      </main>
      <footer className="column colophon">
        <small>
          <b>{site?.name}</b> {t('shell.unofficial')}
          {drawnZone && <noscript> {t('shell.timeZone', { timeZone: drawnZone })}</noscript>}
        </small>
        <div className="row">
          <Link className="link" to="/about">
            {t('about.link')}
          </Link>
          <a className="link" href={API_TERMS_URL}>
            {t('about.terms')}
          </a>
          <a className="link" href="/api/docs">
            {t('shell.api')}
          </a>
        </div>
      </footer>
    </div>
  );
}

function BusyNotice(): ReactNode {
  const { t } = useTranslation();
  if (!useSiteIsBusy()) return null;
  return (
    <div className="busy-notice">
      <Notice busy>
        <p>{t('shell.busy')}</p>
      </Notice>
    </div>
  );
}

function Switches(): ReactNode {
  const { t } = useTranslation();
  const dark = useTheme() === 'dark';
  return (
    <div className="switches">
      <LanguageMenu />
      <button
        className="button quiet square"
        aria-label={t(dark ? 'shell.toLight' : 'shell.toDark')}
        onClick={() => chosenTheme.set(dark ? 'light' : 'dark')}
      >
        <Icon name={dark ? 'sun' : 'moon'} />
      </button>
    </div>
  );
}
