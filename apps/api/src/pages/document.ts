import { readdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { DRAWING_ID, type DrawnPage } from '@restat/contracts/drawing';
import escapeHtml from 'escape-html';

const STYLESHEET = /<link rel="stylesheet"[^>]* href="(.*?)">/;

/** The built index.html, with its stylesheet inline so that the first paint waits for no file. */
export interface Template {
  html: string;
  assets: string[];
}

export async function readTemplate(webRoot: string): Promise<Template> {
  const html = await readFile(join(webRoot, 'index.html'), 'utf8');
  const css = await readFile(join(webRoot, STYLESHEET.exec(html)![1]!), 'utf8');
  return {
    html: html.replace(STYLESHEET, () => `<style>${css}</style>`),
    assets: await readdir(join(webRoot, 'assets')),
  };
}

/** What hydration needs, and the page would otherwise ask for only once its script has run. */
function preloads({ assets }: Template, { drawing }: DrawnPage): string[] {
  const phrases = assets.filter((file) => file.startsWith(`${drawing.viewer.language}-`));
  const shared = drawing.answers.flatMap(({ path }) => path ?? []);
  return [
    ...phrases.map((file) => `<link rel="modulepreload" crossorigin href="/assets/${file}">`),
    ...shared.map(
      (path) => `<link rel="preload" as="fetch" crossorigin href="${escapeHtml(path)}">`,
    ),
  ];
}

export function pageDocument(template: Template, page: DrawnPage, origin: string): string {
  const { address, viewer } = page.drawing;
  const title = `${page.title} · ${page.siteName}`;
  const tags = {
    'og:site_name': page.siteName,
    'og:type': 'website',
    'og:title': title,
    'og:description': page.description,
    'og:url': origin + address.split('?')[0],
  };
  const head = [
    `<title>${escapeHtml(title)}</title>`,
    `<meta name="description" content="${escapeHtml(page.description)}">`,
    '<meta name="twitter:card" content="summary">',
    ...Object.entries(tags).map(
      ([name, content]) => `<meta property="${name}" content="${escapeHtml(content)}">`,
    ),
    ...preloads(template, page),
    // A slow phone would paint half of the page, and then move it to fit the rest.
    `<link rel="expect" href="#${DRAWING_ID}" blocking="render">`,
  ];
  const theme = viewer.theme ? ` data-theme="${viewer.theme}"` : '';
  // Only a `<` can end a script element early, and in JSON it occurs only inside strings.
  const json = JSON.stringify(page.drawing).replaceAll('<', '\\u003c');
  const drawing = `<script type="application/json" id="${DRAWING_ID}">${json}</script>`;
  // Functions, as `$&` in a replacement string would be a pattern.
  return template.html
    .replace('<html lang="en">', `<html lang="${viewer.language}"${theme}>`)
    .replace(/<title>.*?<\/title>/, () => head.join(''))
    .replace('<div id="root"></div>', () => `<div id="root">${page.html}</div>${drawing}`);
}
