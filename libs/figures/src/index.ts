export * from './figures-feature.ts';
export * from './rebuild/rebuild.ts';
export * from './rollups/character-days.ts';
export * from './rollups/freeze-rollups.ts';
export * from './rollups/load-mains.ts';
export * from './rollups/load-tallies.ts';
export * from './rollups/player-picks.ts';
export * from './rollups/tables.ts';
