export * from './leaderboards-feature.ts';
export * from './stored-boards.ts';
