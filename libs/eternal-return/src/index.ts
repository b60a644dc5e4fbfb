export * from './client.ts';
export * from './kept-row.ts';
export * from './read-detail.ts';
export type { NamingTables } from './read-names.ts';
export * from './read-story.ts';
export { Transport } from './transport.ts';
export * from './upstream-error.ts';
export * from './wire-row.ts';
