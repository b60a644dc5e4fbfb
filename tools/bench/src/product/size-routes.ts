import { ROUTES } from '@restat/contracts';
import { HOOK_SECRET } from '@restat/e2e';
import { TIERS } from '@restat/stats';
import type { Resident } from './population.ts';
import type { Product } from './product.ts';

type Fields = Record<string, string | number>;

/** One way to call a route. Each sample has an index, from 0, and so a subject of its own. */
interface Probe {
  /** Fills the path's parameters. */
  params?(index: number): Fields;
  query?(index: number): Fields;
  body?(index: number): object | string;
  /** Gets the reply to the cold request. */
  keep?(reply: Record<string, string>): void;
  status?: number;
  /** A second request would not do the same again. */
  coldOnly?: true;
  samples?: number;
  /** Of the cold p99; 100 unless given. */
  limitMs?: number;
}

export type NamedProbe = Probe & { name: string; method: string; path: string };

const CHARACTER_QUERIES = ['90', '30', '7'].flatMap((days): Fields[] => [
  ...['ranked', 'normal', 'cobalt'].map((mode) => ({ days, mode })),
  ...TIERS.slice(0, 8).map((tier) => ({ days, tier })),
]);

/** Every route, in an order in which each finds what an earlier one made. */
export function probesOf(
  { sim }: Product,
  site: { veteran: Resident; keen: Resident[] },
  samples: number,
): NamedProbe[] {
  let taken = 0;
  /** Players with 200 to 1,000 games, from all over the table. */
  const keen = (): { nickname: string } => ({
    nickname: site.keen[(taken++ * 7919) % site.keen.length]!.player.nickname,
  });
  const newcomers = Array.from({ length: samples }, (_, index) =>
    sim.addPlayer(`Newcomer${index}`, { games: 10 }),
  );
  const newcomer = (index: number): Fields => ({ nickname: newcomers[index]!.nickname });
  const played: number[] = [];
  const tokens: string[] = [];
  const channels: Record<string, string>[] = [];
  const token = (index: number): Fields => ({ token: tokens[index]! });
  const channel = (index: number): Fields => ({ channel: channels[index]!.channel! });
  const fetchedGame = (index: number): Fields => ({ gameId: site.keen[index]!.gameIds[index]! });
  const veteran = { params: () => ({ nickname: site.veteran.player.nickname }), samples: 10 };
  const veteranRead = { ...veteran, limitMs: 300 };
  const group = { params: () => ({ slug: 'keen' }), samples: 1 };

  const routes: Record<keyof typeof ROUTES, Record<string, Probe>> = {
    renewPlayer: {
      ', first': { params: newcomer, coldOnly: true },
      ', stored': {
        params(index) {
          played.push(...newcomers[index]!.play(1));
          return newcomer(index);
        },
      },
    },
    renewal: { '': { params: keen } },
    profile: { '': { params: keen }, ', 10,000 games': veteranRead },
    games: { '': { params: keen }, ', 10,000 games': veteranRead },
    summary: { '': { params: keen }, ', 10,000 games': veteranRead },
    insights: { '': { params: keen }, ', 10,000 games': veteranRead },
    teammates: { '': { params: keen }, ', 10,000 games': veteranRead },
    line: { '': { params: keen }, ', 10,000 games': veteranRead },
    exportGames: {
      '': { params: keen, limitMs: Infinity },
      ', 10,000 games': { ...veteran, limitMs: Infinity },
    },
    search: { '': { query: () => ({ q: keen().nickname.slice(0, -2) }) } },
    game: { '': { params: fetchedGame } },
    renewGame: { '': { params: (index) => ({ gameId: played[index]! }) } },
    site: { '': {} },
    catalog: { '': { query: (index) => ({ language: index ? 'ko' : 'en' }), samples: 2 } },
    glossary: { '': { query: (index) => ({ language: index ? 'ko' : 'en' }), samples: 2 } },
    leaderboard: { '': { query: (offset) => ({ offset }) } },
    renewLeaderboard: { '': { query: () => ({ season: 41 }), samples: 1, limitMs: Infinity } },
    characters: {
      '': { query: (index) => CHARACTER_QUERIES[index]!, samples: CHARACTER_QUERIES.length },
    },
    character: { '': { params: (index) => ({ characterCode: 1 + index, weaponCode: 1 }) } },
    census: { '': {} },
    createOverlay: {
      '': { params: keen, body: () => ({}), keep: (reply) => tokens.push(reply.token!) },
    },
    overlay: { '': { params: token } },
    updateOverlay: { '': { params: token, body: () => ({ delaySeconds: 60 }) } },
    resetOverlay: { '': { params: token } },
    revokeOverlay: { '': { params: token, coldOnly: true } },
    createChannel: { '': { body: keen, keep: (reply) => channels.push(reply) } },
    sessions: { '': { params: keen } },
    adminStatus: { '': {} },
    duties: { '': {} },
    diagnose: { '': { params: keen } },
    revokeChannel: { '': { params: channel, coldOnly: true } },
    createGroup: {
      ', 200 members': {
        body: () => ({
          name: 'Keen',
          nicknames: Array.from({ length: 200 }, () => keen().nickname),
        }),
        samples: 1,
        coldOnly: true,
        limitMs: Infinity,
      },
    },
    group: { ', 200 members': { ...group, limitMs: Infinity } },
    groups: { '': {} },
    adminGroups: { '': {} },
    changeGroup: { '': { ...group, body: () => ({ name: 'Keener' }) } },
    testGroupPost: { ', no webhook': { ...group, status: 400 } },
    deleteGroup: { '': { ...group, coldOnly: true } },
    pause: { '': {} },
    resume: { '': {} },
    clearCache: { '': {} },
    retryAllDeadLetters: { '': {} },
    dismissAllDeadLetters: { '': {} },
    dismissDeadLetter: { ', unknown': { body: () => ({ id: 'catalog' }), status: 404 } },
    retryDeadLetter: { ', unknown': { body: () => ({ id: 'catalog' }), status: 404 } },
    retryAllSetAside: { '': {} },
    previewErasure: { '': { params: keen } },
    liftBar: { ', not barred': { params: keen, status: 404 } },
    retrySetAside: { ', unknown': { params: () => ({ id: 1 }), status: 404 } },
    erase: {
      '': {
        params: (index) => ({ nickname: site.keen[index]!.player.nickname }),
        samples: 3,
        coldOnly: true,
      },
    },
  };
  const probes = Object.entries(routes).flatMap(([route, variants]) => {
    const { method, path } = ROUTES[route as keyof typeof ROUTES];
    return Object.entries(variants).map(([variant, probe]): NamedProbe => {
      return { ...probe, name: route + variant, method: method.toUpperCase(), path };
    });
  });
  const publish = (index: number): string => {
    const { channel: name = '', streamKey: key = '' } = channels[index]!;
    return String(new URLSearchParams({ call: 'publish', name, key, clientid: `${index}` }));
  };
  const hookPath = `/hooks/nginx-rtmp/${HOOK_SECRET}`;
  return probes.toSpliced(
    probes.findIndex(({ name }) => name === 'sessions'),
    0,
    { name: 'publish hook', method: 'POST', path: hookPath, body: publish },
    { name: 'player page', method: 'GET', path: '/players/{nickname}', params: keen },
    { name: 'game page', method: 'GET', path: '/games/{gameId}', params: fetchedGame },
    { name: 'sitemap', method: 'GET', path: '/sitemap.xml' },
    { name: 'readyz', method: 'GET', path: '/readyz' },
  );
}
