import { DEMO_NICKNAMES } from '@restat/simulator/demo-nicknames';

const DEMO_PLAYER = `/api/players/${encodeURIComponent(DEMO_NICKNAMES[0]!)}`;

/** Loads the page and its script, renews a demo player, and returns that player's game ids. */
export async function visitDemo(site: string): Promise<number[]> {
  const script = /<script[^>]* src="([^"]+)"/.exec(await (await request(site, '/')).text())?.[1];
  if (!script) throw new Error('The page has no script');
  await request(site, script);
  await request(site, `${DEMO_PLAYER}/renew`, 'POST');
  return demoGameIds(site);
}

export async function demoGameIds(site: string): Promise<number[]> {
  const response = await request(site, `${DEMO_PLAYER}/games?limit=100`);
  const { games } = (await response.json()) as { games: { gameId: number }[] };
  return games.map(({ gameId }) => gameId);
}

async function request(site: string, path: string, method = 'GET'): Promise<Response> {
  const response = await fetch(new URL(path, site), { method });
  if (response.status === 200) return response;
  throw new Error(`${method} ${path}: ${response.status} ${await response.text()}`);
}
