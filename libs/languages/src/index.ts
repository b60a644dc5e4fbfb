export * from './languages.ts';
export * from './phrases.ts';
