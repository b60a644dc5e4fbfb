export type { Call } from './api/gateway.ts';
export type { CallFilter, Fault, FaultRule, Gate } from './api/interference.ts';
export type { CallKind } from './api/routes.ts';
export type { Behaviour } from './behaviour.ts';
export { DEMO_NICKNAMES } from './demo-nicknames.ts';
export type { ExpectedGame } from './script/expected-game.ts';
export type { Replay } from './script/replay.ts';
export type { PlayerOptions, PlayOptions, SimPlayer } from './script/sim-player.ts';
export { startSimulator, type Simulator, type SimulatorOptions } from './start-simulator.ts';
