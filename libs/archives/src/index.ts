export * from './archives-feature.ts';
export { removeOwnPartials } from './day-files.ts';
export * from './export-day.ts';
export { listMatches, nextDay } from './read-matches.ts';
