import { tierLabel } from '@restat/languages';
import { translator } from '@restat/languages/translator';
import { beforeAll, expect, it } from 'vitest';
import { playerPath } from './site-client.ts';
import { sharedStack } from './test-stack.ts';
import { until } from './until.ts';

const SITE_NAME = 'Lumia <Club> & $&';
const ODD = '</script><!--$&"';

const stack = sharedStack({ env: { SITE_NAME, PUBLIC_URL: 'https://stats.example' } });
let gameId, pick, slug;

beforeAll(async () => {
  const row = { teamKill: 13 };
  const ann = stack.sim.addPlayer('Ann');
  [gameId] = ann.play(1, { mode: 'ranked', placement: 1, row });
  ann.play(1, { mode: 'cobalt', placement: 2 });
  stack.sim.addPlayer(ODD, { games: 1, mode: 'normal' });
  for (const nickname of ['Ann', ODD]) await stack.site.renew(nickname);
  await stack.services.queue.push('catalog', { lane: 'click' });
  ({ slug } = (
    await stack.site.admin.post('/api/admin/groups', { name: '달빛 "Crew"', nicknames: ['Ann'] })
  ).body);
  const get = async (path) => (await stack.site.get(path)).body;
  await until('Ann is a member', async () => (await get(`/api/groups/${slug}`)).members[0]);
  await stack.flushed();
  pick = await until('her game counts', async () => (await get('/api/characters')).characters[0]);
  stack.sim.calls.length = 0;
});

async function open(path, language, headers = {}) {
  const response = await fetch(stack.url + path, {
    headers: language ? { 'accept-language': language } : headers,
  });
  const html = await response.text();
  const tag = (name) => new RegExp(`"og:${name}" content="(.*?)"`).exec(html)?.[1];
  return {
    status: response.status,
    html,
    lang: /<html lang="(.*?)">/.exec(html)?.[1],
    title: tag('title')?.replace(' · Lumia &lt;Club&gt; &amp; $&amp;', ''),
    description: tag('description')?.replace(' · Demo with simulated games', ''),
    robots: response.headers.get('x-robots-tag'),
    headers: response.headers,
  };
}

it('previews each kind of link with its own title and figures', async () => {
  const { characters, weapons } = (await stack.site.get('/api/catalog')).body;
  const { tier, rp } = (await stack.site.profile('Ann')).standing;
  const standing = `${tierLabel(tier, translator('en'))}, ${rp.toLocaleString('en')} RP`;
  expect(await open('/players/ann')).toMatchObject({
    title: 'Ann',
    description: `${standing} · Season 13 · Ranked · 1 game, 1 win`,
    robots: 'noindex',
  });
  expect((await open('/players/Ann?season=all')).description).toMatch(/RP · 2 games, 1 win$/);
  expect(await open(`/games/${gameId}`)).toMatchObject({
    title: `Game ${gameId}`,
    description: expect.stringMatching(/^Ranked · [\d-]{10} · Won by Ann · 13 kills$/),
    robots: 'noindex',
  });
  expect(await open(`/characters/${pick.characterCode}/${pick.weaponCode}`)).toMatchObject({
    title: `${characters[pick.characterCode]} · ${weapons[pick.weaponCode]}`,
    description: expect.stringMatching(/^100.0% win rate · .* · Patch [\d.]+ · 1 game$/),
    robots: null,
  });
  expect(await open(`/groups/${slug}`)).toMatchObject({
    title: '달빛 &quot;Crew&quot;',
    description: `1 member · Ann: ${standing}`,
  });
});

it('speaks the first of the languages asked for that it has', async () => {
  expect(await open('/players/Ann', 'fr, en;q=0.5, ko-KR;q=0.8')).toMatchObject({
    lang: 'ko',
    html: expect.stringMatching(/"modulepreload" crossorigin href="\/assets\/ko-/),
    description: expect.stringContaining('랭크 · 1게임, 1승'),
  });
  for (const language of [undefined, 'fr', '"><b>'])
    expect((await open('/', language)).lang).toBe('en');
});

it('answers 404, with the site, for whatever is missing', async () => {
  const paths = [
    '/nowhere',
    '/index.html',
    `/players/${'x'.repeat(99)}`,
    '/games/1',
    '/games/one',
    '/characters/9999/1',
    '/characters/one/1',
    '/groups/none',
  ];
  for (const path of paths)
    expect({ path, ...(await open(path)) }).toMatchObject({
      path,
      status: 404,
      title: 'Page not found',
    });
  expect(await open('/players/Unknown')).toMatchObject({ status: 404, title: 'Unknown' });
  for (const path of ['/', '/about', '/leaderboard/', '/characters', '/admin'])
    expect([path, (await open(path)).status]).toEqual([path, 200]);
});

it('keeps any name as text, in the page and in the data that it brings', async () => {
  const { html, headers } = await open(`/players/${encodeURIComponent(ODD)}?mode=normal&season=x`);
  expect(html).toContain('<h1>&lt;/script&gt;&lt;!--$&amp;&quot;</h1>');
  expect(html).not.toMatch(/<!--\$&|<Club>/);
  expect(html.match(/<script.*?>/g)).toEqual([
    expect.stringContaining('src="/assets/'),
    expect.stringContaining('application/json'),
  ]);
  expect(headers.get('content-security-policy')).toContain("script-src 'self';");
  const { answers } = JSON.parse(/id="drawing">(.*?)<\/script>/s.exec(html)[1]);
  const profile = (await stack.site.get(playerPath(ODD))).body;
  expect(answers.map(({ data }) => data)).toContainEqual(profile);
});

it('takes a cookie that it cannot read for none', async () => {
  for (const cookie of ['restat=%', 'restat=language=xx&theme="><b>&timeZone=Mars/Base', '=;;']) {
    const { status, html } = await open('/players/Ann', undefined, { cookie });
    expect([status, /<html.*?>/.exec(html)[0]]).toEqual([200, '<html lang="en">']);
  }
});

it("refuses another site's Renew form", async () => {
  const headers = { origin: 'https://other.example' };
  expect((await fetch(`${stack.url}/players/Ann`, { method: 'POST', headers })).status).toBe(400);
});

it('lists characters and groups for crawlers, and no player or game', async () => {
  const { html: sitemap } = await open('/sitemap.xml');
  expect(sitemap.match(/(?<=<loc>https:\/\/stats.example).*(?=<\/loc>)/g)).toEqual([
    '/',
    '/about',
    '/leaderboard',
    '/characters',
    `/characters/${pick.characterCode}/${pick.weaponCode}`,
    `/groups/${encodeURIComponent(slug)}`,
  ]);
  expect((await open('/robots.txt')).html.split('\n')).toEqual(
    expect.arrayContaining([
      'Disallow: /overlay/',
      'Disallow: /api/*/renew',
      'Sitemap: https://stats.example/sitemap.xml',
    ]),
  );
});

it('has spent no budget on any of these', async () => {
  await stack.idle();
  expect(stack.sim.calls).toEqual([]);
});

it('lets a page be kept, but not past a renewal or an erasure', async () => {
  const bob = stack.sim.addPlayer('Bob', { games: 1, rp: 3000 });
  const mate = stack.sim.addPlayer('Mate', { rp: 3000 });
  const [shared] = bob.play(3, { mode: 'ranked', with: [mate] });
  for (const nickname of ['Bob', 'Mate']) await stack.site.renew(nickname);
  await stack.flushed();
  await stack.site.admin.post('/api/admin/groups', { name: 'Duo', nicknames: ['Bob'] });
  await until('Bob is a member', async () => (await open('/groups/duo')).html.includes('Bob'));
  const paths = ['/players/Bob', '/groups/duo', `/games/${shared}`, '/players/Mate'];
  for (const path of paths) {
    await until(`${path} is kept`, async () => {
      const { headers, html } = await open(path);
      expect(html).toContain('Bob');
      expect(headers.get('cache-control')).toBe('no-cache');
      expect(headers.get('vary')).toBe('Accept-Language, Cookie, Accept-Encoding');
      return (await open(path, undefined, { 'if-none-match': headers.get('etag') })).status === 304;
    });
  }

  const [newest] = bob.play(1, { mode: 'ranked' });
  await stack.site.renew('Bob');
  for (const path of paths.slice(0, 2)) expect((await open(path)).html).toContain(newest);

  await stack.restat(['erase', 'Bob']);
  expect((await open(paths[0])).html).toContain('was erased');
  for (const path of paths.slice(1)) expect((await open(path)).html).not.toContain('Bob');
});
