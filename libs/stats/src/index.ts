export * from './catalog.ts';
export * from './durations.ts';
export * from './filter.ts';
export * from './game.ts';
export * from './season.ts';
export * from './summary.ts';
export * from './tier.ts';
export * from './totals.ts';
