import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { Gateway, type Call } from './api/gateway.ts';
import type { CallFilter, FaultRule, Gate } from './api/interference.ts';
import type { Service } from './api/service.ts';
import { Texts } from './api/texts.ts';
import { TokenBucket } from './api/token-bucket.ts';
import { Tokens } from './api/tokens.ts';
import { defaultBehaviour, type Behaviour } from './behaviour.ts';
import { startReplay, type Replay } from './script/replay.ts';
import { SimPlayer, type PlayerOptions } from './script/sim-player.ts';
import { populateDemoWorld } from './world/demo-world.ts';
import { Ladder } from './world/ladder.ts';
import { seasonAt } from './world/seasons.ts';
import { World } from './world/world.ts';

export interface SimulatorOptions {
  /** `empty`, the default, has static data and no players. */
  world?: 'empty' | 'demo';
  seed?: number;
  /** Unlimited by default. */
  rps?: number | null;
  burst?: number;
  /** By default any key that is not empty is accepted. */
  key?: string;
  host?: string;
  port?: number;
  behaviour?: Partial<Behaviour>;
  /** False leaves `calls` empty, for long runs. */
  keepCalls?: boolean;
  /** The clock, in epoch milliseconds. */
  now?: () => number;
}

export interface Simulator {
  url: string;
  port: number;
  /** Change its fields at any time. */
  readonly behaviour: Behaviour;
  /** Every call but `/healthz`, in order of arrival. */
  readonly calls: Call[];
  /** The id of the season in progress. */
  readonly seasonId: number;
  setRateLimit(rps: number | null, burst?: number): void;
  setKey(key: string | undefined): void;
  addPlayer(nickname: string, options?: PlayerOptions): SimPlayer;
  /** Throws if nobody has exactly this name. */
  player(nickname: string): SimPlayer;
  finishGame(gameId: number): void;
  fail(rule: FaultRule): void;
  clearFaults(): void;
  hold(filter?: CallFilter): Gate;
  setText(language: string, key: string, value: string): void;
  replay(folder: string): Replay;
  close(): Promise<void>;
}

/** Longer than clients keep an idle connection, so that the simulator never closes one in use. */
const KEEP_ALIVE_MS = 120_000;

export async function startSimulator(options: SimulatorOptions = {}): Promise<Simulator> {
  const { seed = 1, host = '127.0.0.1', keepCalls = true, now = Date.now } = options;
  const world = new World(seed, now);
  if (options.world === 'demo') populateDemoWorld(world);
  const service: Service = {
    world,
    ladder: new Ladder(world),
    behaviour: { ...defaultBehaviour(), ...options.behaviour },
    tokens: new Tokens(seed),
    texts: new Texts(),
    recordedGames: new Map(),
    recordedTables: new Map(),
  };
  const calls: Call[] = [];
  const gateway = new Gateway(service, (call) => keepCalls && calls.push(call));
  gateway.key = options.key;

  function setRateLimit(rps: number | null, burst?: number): void {
    gateway.bucket = rps === null ? undefined : new TokenBucket(now, rps, burst);
  }
  setRateLimit(options.rps ?? null, options.burst);

  const server = createServer(
    { keepAliveTimeout: KEEP_ALIVE_MS },
    (request, response) => void gateway.handle(request, response),
  );
  await once(server.listen(options.port ?? 0, host), 'listening');
  const { port } = server.address() as AddressInfo;

  return {
    url: `http://${host.includes(':') ? `[${host}]` : host}:${port}`,
    port,
    behaviour: service.behaviour,
    calls,
    get seasonId() {
      return seasonAt(now());
    },
    setRateLimit,
    setKey(key) {
      gateway.key = key;
    },
    addPlayer: (nickname, player = {}) => SimPlayer.create(world, nickname, player),
    player(nickname) {
      const account = world.find(nickname);
      if (!account) throw new Error(`No player is called "${nickname}"`);
      return new SimPlayer(world, account);
    },
    finishGame(gameId) {
      const script = world.game(gameId)?.script;
      if (!script) throw new Error(`Game ${gameId} is not a scripted game`);
      script.inProgress = false;
    },
    fail: (rule) => gateway.interference.fail(rule),
    clearFaults: () => gateway.interference.clearFaults(),
    hold: (filter = {}) => gateway.interference.hold(filter),
    setText: (language, key, value) => service.texts.set(language, key, value),
    replay: (folder) => startReplay(service, folder),
    close: () =>
      new Promise((resolve) => {
        server.close(() => resolve());
        server.closeAllConnections();
      }),
  };
}
