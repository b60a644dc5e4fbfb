import { onTestFinished } from 'vitest';
import { startSimulator, type Simulator, type SimulatorOptions } from './index.ts';

// eslint-disable-next-line @typescript-eslint/no-explicit-any -- tests read raw wire JSON
type Json = any;

export interface TestClient {
  sim: Simulator;
  request(path: string, headers?: Record<string, string>): Promise<Response>;
  get(path: string): Promise<Json>;
  lookUp(nickname: string): Promise<Json>;
  tokenOf(nickname: string): Promise<string>;
  page(token: string, next?: number): Promise<Json>;
  /** Follows `next` to the end of a player's list. */
  rowsOf(nickname: string): Promise<Json[]>;
}

/** Starts a simulator that closes with the current test, and talks to it over HTTP. */
export async function startWithClient(options?: SimulatorOptions): Promise<TestClient> {
  const sim = await startSimulator(options);
  onTestFinished(() => sim.close());
  const client: TestClient = {
    sim,
    request: (path, headers = { 'x-api-key': 'test' }) => fetch(sim.url + path, { headers }),
    get: async (path) => (await client.request(path)).json(),
    lookUp: (nickname) => client.get(`/v1/user/nickname?query=${encodeURIComponent(nickname)}`),
    tokenOf: async (nickname) => (await client.lookUp(nickname)).user.userId,
    page: (token, next) => client.get(`/v1/user/games/uid/${token}${next ? `?next=${next}` : ''}`),
    async rowsOf(nickname) {
      const token = await client.tokenOf(nickname);
      const rows = [];
      let next: number | undefined;
      do {
        const page = await client.page(token, next);
        rows.push(...(page.userGames ?? []));
        next = page.next;
      } while (next);
      return rows;
    },
  };
  return client;
}
