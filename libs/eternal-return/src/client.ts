import { type Language, LANGUAGE_LIST } from '@restat/languages';
import type { Glossary, Names, Season } from '@restat/stats';
import { z } from 'zod';
import { openEnvelope } from './envelope.ts';
import { readGlossary } from './read-glossary.ts';
import { NAMING_TABLES, type NamingTables, readNames } from './read-names.ts';
import { readSeasons } from './static-data.ts';
import type { ReplySize, Transport } from './transport.ts';
import { UpstreamError } from './upstream-error.ts';
import { storableText, type WireRow } from './wire-row.ts';

export interface Account {
  nickname: string;
  /** The API's `userId`: different on every lookup, and of unknown lifetime. */
  token: string;
}

export interface Page {
  /** Newest first. */
  rows: WireRow[];
  /** The list may go on below this id; null at its end. */
  next: number | null;
}

export interface LadderEntry {
  nickname: string;
  rank: number;
  rp: number;
}

const token = z
  .string()
  .min(1)
  .max(2000)
  .regex(/^[\x21-\x7e]+$/);
const rank = z.object({ rank: z.int32(), mmr: z.int32() });
const positive = z.int32().min(1).optional().catch(undefined);
const ladderRow = rank.extend({ nickname: storableText, rank: rank.shape.rank.catch(0) });

/** A page has 10 and a game 24. Millions of tiny ones would stall a worker past its leases. */
const MAX_ROWS = 1000;
const row = z.custom<WireRow>((value) => value?.constructor === Object).catch({});

const REPLIES = {
  // The reference calls the token `uid`; the real service calls it `userId`.
  lookup: z.object({
    user: z.union([
      z.object({ nickname: storableText, userId: token }),
      z.object({ nickname: storableText, uid: token }),
    ]),
  }),
  rows: z.object({
    userGames: z.array(row).max(MAX_ROWS),
    next: z.union([z.number(), z.string().pipe(z.coerce.number())]).nullish(),
  }),
  rank: z.object({
    userRank: rank.extend({ serverRank: positive, serverCode: positive }),
  }),
  seasonStats: z.object({
    userStats: z.array(
      z.object({ mmr: z.int32().optional().catch(undefined), rank: positive, rankSize: positive }),
    ),
  }),
  ladder: z.object({ topRanks: z.array(z.unknown()) }),
  table: z.object({ data: z.array(z.unknown()) }),
  translations: z.object({ data: z.object({ l10Path: z.url() }) }),
};

const SQUADS = 3;
const RANKED = 3;

export interface ClientOptions {
  url: string;
  key: string;
  transport: Transport;
  /** Awaited before each call that counts against the key's limit. */
  beforeCall: () => Promise<void>;
  /** Awaited after each of those calls, with its error if it failed. */
  afterCall?: (error?: UpstreamError) => Promise<void>;
}

/** The Eternal Return Open API. Null is the game's "not found"; anything else throws UpstreamError. */
export class EternalReturn {
  constructor(private readonly options: ClientOptions) {}

  /** During the game's maintenance every name is "not found". */
  async lookUp(nickname: string): Promise<Account | null> {
    const reply = await this.#call(
      `/v1/user/nickname?query=${encodeURIComponent(nickname)}`,
      REPLIES.lookup,
    );
    if (!reply) return null;
    const { user } = reply;
    return { nickname: user.nickname, token: 'userId' in user ? user.userId : user.uid };
  }

  /** Games with an id below `before`. Null can mean no such games, or a token gone stale. */
  async games(token: string, before?: number): Promise<Page | null> {
    const query = before === undefined ? '' : `?next=${before}`;
    const reply = await this.#call(
      `/v1/user/games/uid/${encodeURIComponent(token)}${query}`,
      REPLIES.rows,
    );
    return reply?.userGames.length ? { rows: reply.userGames, next: reply.next || null } : null;
  }

  /** While a game is in progress, only the players who are already out. */
  async game(gameId: number): Promise<WireRow[] | null> {
    const reply = await this.#call(`/v1/games/${gameId}`, REPLIES.rows);
    return reply && reply.userGames;
  }

  /** Rank 0 means that the player is unranked in that season. */
  async rank(
    token: string,
    seasonId: number,
  ): Promise<{ rank: number; serverRank?: number; serverCode?: number; rp: number } | null> {
    const reply = await this.#call(
      `/v1/rank/uid/${encodeURIComponent(token)}/${seasonId}/${SQUADS}`,
      REPLIES.rank,
    );
    if (!reply) return null;
    const { rank, serverRank, serverCode, mmr } = reply.userRank;
    return { rank, serverRank, serverCode, rp: mmr };
  }

  /** Of any season, also beyond the 90 days of games. Empty if they played no ranked game in it. */
  async seasonStats(
    token: string,
    seasonId: number,
  ): Promise<{ rp?: number; rank?: number; rankedPlayers?: number } | null> {
    const reply = await this.#call(
      `/v2/user/stats/uid/${encodeURIComponent(token)}/${seasonId}/${RANKED}`,
      REPLIES.seasonStats,
    );
    const row = reply?.userStats.find(({ mmr }) => mmr !== undefined);
    return reply && { rp: row?.mmr, rank: row?.rank, rankedPlayers: row?.rankSize };
  }

  /** The world's, or one server's. By rank, which can lag behind the RP. Empty in a pre-season. */
  async ladder(seasonId: number, serverCode?: number): Promise<LadderEntry[]> {
    const server = serverCode === undefined ? '' : `/${serverCode}`;
    const reply = await this.#call(`/v1/rank/top/${seasonId}/${SQUADS}${server}`, REPLIES.ladder);
    const entries = (reply?.topRanks ?? []).flatMap(
      (entry) => ladderRow.safeParse(entry).data ?? [],
    );
    return entries
      .map(({ nickname, rank, mmr }) => ({
        nickname,
        rank: rank > 0 ? rank : 1 + entries.filter((other) => other.mmr > mmr).length,
        rp: mmr,
      }))
      .sort((a, b) => a.rank - b.rank);
  }

  async seasons(): Promise<Season[] | null> {
    const reply = await this.#call('/v2/data/Season', REPLIES.table);
    return reply && readSeasons(reply.data);
  }

  async namingTables(): Promise<NamingTables> {
    const tables: NamingTables = {};
    for (const name of NAMING_TABLES)
      tables[name] = (await this.#call(`/v2/data/${name}`, REPLIES.table, 'download'))?.data;
    return tables;
  }

  async names(
    language: Language,
    tables: NamingTables,
  ): Promise<{ names: Names; glossary: Glossary } | null> {
    const reply = await this.#call(
      `/v1/l10n/${LANGUAGE_LIST[language].inGame}`,
      REPLIES.translations,
    );
    if (!reply) return null;
    const link = new URL(reply.data.l10Path);
    if (link.protocol !== 'https:' && link.origin !== new URL(this.options.url).origin) {
      throw new UpstreamError('down', 'the translation link is not https');
    }
    // The file is on another host, which must not see the key.
    const file = await this.options.transport.get(link, {}, 'download');
    if (file.status !== 200)
      throw new UpstreamError('down', `translation file: HTTP ${file.status}`);
    const texts = new TextDecoder().decode(file.body);
    return { names: readNames(texts, tables), glossary: readGlossary(texts, tables) };
  }

  async #call<T>(path: string, schema: z.ZodType<T>, size?: ReplySize): Promise<T | null> {
    const { beforeCall, afterCall } = this.options;
    await beforeCall();
    const reply = await this.#get(path, schema, size).catch(async (error: unknown) => {
      if (error instanceof UpstreamError) await afterCall?.(error);
      throw error;
    });
    await afterCall?.();
    return reply;
  }

  async #get<T>(path: string, schema: z.ZodType<T>, size?: ReplySize): Promise<T | null> {
    const { url, key, transport } = this.options;
    const body = openEnvelope(await transport.get(new URL(url + path), { 'x-api-key': key }, size));
    if (!body) return null;
    const parsed = schema.safeParse(body);
    if (parsed.success) return parsed.data;
    throw new UpstreamError(
      'down',
      `the reply has no valid ${parsed.error.issues[0]?.path.join('.')}`,
    );
  }
}
