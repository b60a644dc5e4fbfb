export * from './config.ts';
export * from './every.ts';
export * from './fatal-error.ts';
export * from './listen.ts';
export * from './log.ts';
export * from './presence.ts';
export * from './redis.ts';
export * from './role.ts';
export { isTurning } from './ops-server.ts';
