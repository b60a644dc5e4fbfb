import type { Behaviour } from '../behaviour.ts';
import type { Wire } from '../wire.ts';
import type { Ladder } from '../world/ladder.ts';
import type { World } from '../world/world.ts';
import type { Texts } from './texts.ts';
import type { Tokens } from './tokens.ts';

/** Everything that the endpoints answer from. */
export interface Service {
  world: World;
  ladder: Ladder;
  behaviour: Behaviour;
  tokens: Tokens;
  texts: Texts;
  /** Whole bodies that are served in place of invented ones. */
  recordedGames: Map<number, Wire>;
  recordedTables: Map<string, Wire>;
}
