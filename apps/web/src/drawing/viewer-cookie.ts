import { type Viewer, VIEWER_COOKIE } from '@restat/contracts/drawing';
import { visitorTimeZone } from '../language/time-zone.ts';
import { chosenLanguage } from '../language/translation.ts';
import { chosenTheme } from '../shell/theme.ts';

const YEAR_SECONDS = 365 * 86_400;

/**
 * Tells the server what a request's headers do not: the time zone, and a language or theme that
 * was chosen here. A visitor whom the server guessed right, and who chooses nothing, gets no cookie.
 */
export function keepViewerCookie(drawnFor: Viewer | undefined): void {
  function write(): void {
    const known = Object.entries({
      language: chosenLanguage.get(),
      theme: chosenTheme.get(),
      timeZone: visitorTimeZone,
    }).flatMap(([name, value]) => (value ? [[name, value]] : []));
    document.cookie = `${VIEWER_COOKIE}=${new URLSearchParams(known)}; path=/; max-age=${YEAR_SECONDS}; samesite=lax`;
  }
  const wasTold = document.cookie.split('; ').some((one) => one.startsWith(`${VIEWER_COOKIE}=`));
  if (
    wasTold ||
    chosenLanguage.get() ||
    chosenTheme.get() ||
    drawnFor?.timeZone !== visitorTimeZone
  )
    write();
  chosenLanguage.subscribe(write);
  chosenTheme.subscribe(write);
}
