import { readdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { type Carried, CARRIED_ID, withQuery } from '@restat/contracts';
import type { Language } from '@restat/languages';
import escapeHtml from 'escape-html';

export interface PageFacts {
  language: Language;
  siteName: string;
  title: string;
  description: string;
  url: string;
  carried: Carried;
}

/**
 * A language's texts and names, which the page would ask for only once its script has run. They
 * are not sent along with it, since a browser keeps them from one visit to the next.
 */
async function preloads(webRoot: string, language: Language): Promise<string[]> {
  const scripts = (await readdir(join(webRoot, 'assets'))).filter(
    (file) => file.endsWith('.js') && file.startsWith(`${language}-`),
  );
  return [
    ...scripts.map((file) => `<link rel="modulepreload" crossorigin href="/assets/${file}">`),
    `<link rel="preload" as="fetch" crossorigin href="${withQuery('/api/catalog', { language })}">`,
  ];
}

/** The built index.html, filled in. */
export async function pageDocument(webRoot: string, page: PageFacts): Promise<string> {
  const [template, links] = await Promise.all([
    readFile(join(webRoot, 'index.html'), 'utf8'),
    preloads(webRoot, page.language),
  ]);
  const title = `${page.title} · ${page.siteName}`;
  const tags = {
    'og:site_name': page.siteName,
    'og:type': 'website',
    'og:title': title,
    'og:description': page.description,
    'og:url': page.url,
  };
  const head = [
    `<title>${escapeHtml(title)}</title>`,
    `<meta name="description" content="${escapeHtml(page.description)}">`,
    '<meta name="twitter:card" content="summary">',
    ...Object.entries(tags).map(
      ([name, content]) => `<meta property="${name}" content="${escapeHtml(content)}">`,
    ),
    ...links,
  ];
  // Only a `<` can end a script element early, and in JSON it occurs only inside strings.
  const json = JSON.stringify(page.carried).replaceAll('<', '\\u003c');
  const carried = `<script type="application/json" id="${CARRIED_ID}">${json}</script>`;
  // Functions, as `$&` in a replacement string would be a pattern.
  return template
    .replace('<html lang="en">', `<html lang="${page.language}">`)
    .replace(/<title>.*<\/title>/s, () => head.join(''))
    .replace('</body>', () => `${carried}</body>`);
}
