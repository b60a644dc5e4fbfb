export * from './archive-row.ts';
export * from './client.ts';
export { Transport } from './transport.ts';
export * from './upstream-error.ts';
export { readGame, readGameId, readOwner, readStartedAt, type WireRow } from './wire-row.ts';
