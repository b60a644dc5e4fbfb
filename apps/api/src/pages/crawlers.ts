import { type Characters, type GroupList, groupPath } from '@restat/contracts';
import escapeHtml from 'escape-html';
import type { Reply } from '../http/reply.ts';

/**
 * A crawler that runs a page's scripts must not spend the key's budget or download histories.
 * Players' pages are open to it: a link could not be previewed otherwise, nor their `noindex` read.
 */
const DISALLOWED = [
  '/admin',
  '/overlay/',
  '/hooks/',
  '/socket.io/',
  '/api/admin/',
  '/api/overlays/',
  '/api/*/renew',
  '/api/*/export',
];

export function robots(origin: string): string {
  const rules = DISALLOWED.map((path) => `Disallow: ${path}`);
  return ['User-agent: *', ...rules, '', `Sitemap: ${origin}/sitemap.xml`, ''].join('\n');
}

/** The fixed pages, characters and groups. Never a player or a game. */
export async function sitemap(
  origin: string,
  read: (path: string) => Promise<Reply>,
): Promise<string> {
  const [{ characters }, { groups }] = await Promise.all([
    read('/api/characters?patch=latest').then((reply) => reply.json<Characters>()),
    read('/api/groups').then((reply) => reply.json<GroupList>()),
  ]);
  const paths = [
    ...['/', '/about', '/leaderboard', '/characters'],
    ...characters.map((row) => `/characters/${row.characterCode}/${row.weaponCode}`),
    ...groups.map(({ slug }) => groupPath(slug)),
  ];
  return [
    '<?xml version="1.0" encoding="UTF-8"?>',
    '<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">',
    ...paths.map((path) => `<url><loc>${escapeHtml(origin + path)}</loc></url>`),
    '</urlset>',
    '',
  ].join('\n');
}
