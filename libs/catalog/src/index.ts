export * from './catalog-feature.ts';
export * from './pictures.ts';
export * from './seasons.ts';
