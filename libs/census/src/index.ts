export * from './census-feature.ts';
export * from './disk.ts';
export * from './pace.ts';
export * from './status.ts';
export * from './survey.ts';
export * from './timeline.ts';
