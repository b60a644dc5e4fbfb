import type { Simulator } from '@restat/simulator';
import { request } from 'undici';

async function get(sim: Simulator, path: string): Promise<string> {
  const { body } = await request(sim.url + path, { headers: { 'x-api-key': 'bench' } });
  return body.text();
}

export async function tokenOf(sim: Simulator, nickname: string): Promise<string> {
  const reply = await get(sim, `/v1/user/nickname?query=${encodeURIComponent(nickname)}`);
  return (JSON.parse(reply) as { user: { userId: string } }).user.userId;
}

/** A player's newest page, as a worker receives it. */
export async function newestPage(sim: Simulator, nickname: string): Promise<string> {
  return get(sim, `/v1/user/games/uid/${encodeURIComponent(await tokenOf(sim, nickname))}`);
}
