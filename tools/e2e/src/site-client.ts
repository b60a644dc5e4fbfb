import type { Profile, GamesPage } from '@restat/contracts';
import type { Game } from '@restat/stats';

export const ADMIN_TOKEN = 'admin-token-for-tests';

export interface Answer<Body = Record<string, unknown>> {
  status: number;
  headers: Headers;
  body: Body;
}

export function playerPath(nickname: string, rest = ''): string {
  return `/api/players/${encodeURIComponent(nickname)}${rest}`;
}

/** The HTTP API of one replica, as a user's script would call it. */
export class SiteClient {
  constructor(
    readonly url: string,
    private readonly headers: Record<string, string> = {},
  ) {}

  /** As seen from another address; the API must trust one proxy. */
  from(address: string): SiteClient {
    return new SiteClient(this.url, { ...this.headers, 'x-forwarded-for': address });
  }

  get admin(): SiteClient {
    return new SiteClient(this.url, { ...this.headers, authorization: `Bearer ${ADMIN_TOKEN}` });
  }

  async call<Body = Answer['body']>(
    method: string,
    path: string,
    json?: unknown,
  ): Promise<Answer<Body>> {
    const response = await fetch(this.url + path, {
      method,
      headers: this.headers,
      body: JSON.stringify(json),
    });
    const { status, headers } = response;
    const body: unknown = headers.get('content-type')?.includes('json')
      ? await response.json()
      : await response.text();
    return { status, headers, body: body as Body };
  }

  get<Body = Answer['body']>(path: string): Promise<Answer<Body>> {
    return this.call('GET', path);
  }

  post<Body = Answer['body']>(path: string, json?: unknown): Promise<Answer<Body>> {
    return this.call('POST', path, json);
  }

  renew(nickname: string, query = ''): Promise<Answer> {
    return this.post(playerPath(nickname, `/renew${query}`));
  }

  async profile(nickname: string): Promise<Profile> {
    return (await this.get<Profile>(playerPath(nickname))).body;
  }

  /** Every page of a player's games. */
  async games(nickname: string): Promise<Game[]> {
    const games: Game[] = [];
    for (let before: number | string | null = ''; before !== null;) {
      const { status, body }: Answer<GamesPage> = await this.get(
        playerPath(nickname, `/games?limit=100&before=${before}`),
      );
      if (status !== 200) throw new Error(`The games of ${nickname} gave ${JSON.stringify(body)}`);
      games.push(...body.games);
      before = body.next;
    }
    return games;
  }
}
