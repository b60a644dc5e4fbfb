import { type Drawing, DRAWING_ID } from '@restat/contracts/drawing';
import { loadLanguage } from '@restat/languages';
import fonts from 'pretendard/dist/web/variable/pretendardvariable-dynamic-subset.css?url';
import { preinit } from 'react-dom';
import { createRoot, hydrateRoot } from 'react-dom/client';
import { BrowserRouter } from 'react-router';
import { request } from './api/request.ts';
import { clientWith } from './drawing/answers.ts';
import { keepViewerCookie } from './drawing/viewer-cookie.ts';
import { preferredLanguage } from './language/translation.ts';
import { App } from './shell/app.tsx';

async function start(drawing: Drawing | null): Promise<void> {
  const language = preferredLanguage();
  const answers = drawing?.answers ?? [];
  const [t, ...sharedCame] = await Promise.all([
    loadLanguage(language),
    ...answers.map(async (answer) => {
      if (answer.path) answer.data = await request(answer.path).catch(() => undefined);
      return !answer.path || answer.data !== undefined;
    }),
  ]);

  // A browser takes a page from its history without asking whether it still holds.
  const [navigation] = performance.getEntriesByType('navigation') as PerformanceNavigationTiming[];
  const recalled = navigation?.type === 'back_forward';
  // After a reload, the entry has state that the server could not know of.
  const ownState: unknown = history.state?.usr;
  if (drawing)
    history.replaceState(
      { ...history.state, usr: ownState ?? drawing.state },
      '',
      location.origin + drawing.address + location.hash,
    );
  const fits =
    drawing?.viewer.language === language && !recalled && !ownState && sharedCame.every(Boolean);

  const app = (
    // Controls whose value lives in the URL must change in the same tick as the URL.
    <BrowserRouter useTransitions={false}>
      <App
        client={clientWith(answers, recalled ? 0 : Date.now())}
        drawing={fits ? drawing : null}
        translation={{ language, t }}
      />
    </BrowserRouter>
  );
  const root = document.getElementById('root')!;
  if (fits) hydrateRoot(root, app);
  else createRoot(root).render(app);
}

// The development server sends none.
const drawing: Drawing | null = JSON.parse(
  document.getElementById(DRAWING_ID)?.textContent ?? 'null',
);
keepViewerCookie(drawing?.viewer);
// Only now, so that neither the first paint nor the script waits for fonts.
preinit(fonts, { as: 'style' });
// Not awaited: a language's script may import from this one, and would wait for it in turn.
void start(drawing);
