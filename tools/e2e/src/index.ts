export * from './role-process.ts';
export * from './site-client.ts';
export * from './stack.ts';
export * from './until.ts';
