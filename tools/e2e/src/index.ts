export * from '@restat/census/fixture';
export * from './census-truth.ts';
export * from './channel.ts';
export * from './role-process.ts';
export * from './site-client.ts';
export * from './stack.ts';
export * from './store-lobbies.ts';
export * from './until.ts';
