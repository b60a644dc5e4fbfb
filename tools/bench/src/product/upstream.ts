import type { Simulator } from '@restat/simulator';
import { request } from 'undici';

export async function tokenOf(sim: Simulator, nickname: string): Promise<string> {
  const url = `${sim.url}/v1/user/nickname?query=${encodeURIComponent(nickname)}`;
  const { body } = await request(url, { headers: { 'x-api-key': 'bench' } });
  return ((await body.json()) as { user: { userId: string } }).user.userId;
}
