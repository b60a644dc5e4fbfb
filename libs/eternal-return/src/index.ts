export * from './client.ts';
export { Transport } from './transport.ts';
export * from './upstream-error.ts';
export { type PageRow, parsePage } from './page-row.ts';
export { readGame, readOwner, readStartedAt, type WireRow } from './wire-row.ts';
