import type { Characters, Group } from '@restat/contracts';
import { until } from '@restat/e2e';
import { inFlight } from './in-flight.ts';
import type { Product } from './product.ts';

export interface PublicPage {
  name: string;
  path: string;
  /** Selects what only the page's real content has. */
  content: string;
}

const MEMBERS = Array.from({ length: 20 }, (_, index) => `Member${index}`);
const CLIMBERS = 100;

/** Gives each kind of public page its usual amount to show. */
export async function fillPublicPages(product: Product): Promise<PublicPage[]> {
  const { sim, site } = product;
  const get = async <Body>(path: string): Promise<Body> => (await site.get(path)).body as Body;
  const { gameId } = sim.addPlayer('Linked', { games: 300, rp: 5000 }).history()[0]!;
  for (const nickname of MEMBERS) sim.addPlayer(nickname, { games: 20, rp: 4000 });
  for (let index = 0; index < CLIMBERS; index++)
    sim.addPlayer(`Climber${index}`, { games: 1, rp: 9000 - index });
  for (const job of ['catalog', 'leaderboard']) {
    await product.services.queue.push(job, { lane: 'click' });
    await product.idle();
  }
  await product.click('Linked');
  await inFlight(4, MEMBERS.length, (index) => product.click(MEMBERS[index]!));
  await site.post(`/api/games/${gameId}/renew`);
  await site.admin.post('/api/admin/groups', { name: 'Owls', nicknames: MEMBERS });
  await until(
    'the group is whole',
    async () => (await get<Group>('/api/groups/owls')).awaited === 0,
  );
  await product.idle();
  await product.flushed();
  const { characterCode, weaponCode } = await until(
    'games are counted',
    async () => (await get<Characters>('/api/characters?patch=latest')).characters[0],
  );
  return [
    { name: 'home page', path: '/', content: '.highlights tbody tr' },
    { name: 'profile', path: '/players/Linked', content: '.game-row' },
    { name: 'game', path: `/games/${gameId}`, content: '.participant' },
    { name: 'group', path: '/groups/owls', content: 'tbody tr' },
    { name: 'team', path: `/multi?q=${MEMBERS.slice(0, 3)}`, content: '.player-card footer' },
    { name: 'leaderboard', path: '/leaderboard', content: 'tbody tr' },
    { name: 'tier list', path: '/characters', content: 'tbody tr' },
    { name: 'character', path: `/characters/${characterCode}/${weaponCode}`, content: '.tiles' },
    { name: 'about page', path: '/about', content: 'dd' },
  ];
}
