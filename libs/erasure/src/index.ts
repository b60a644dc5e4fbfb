export * from './erase.ts';
export * from './erasure-feature.ts';
export * from './erasure-target.ts';
export * from './scrub.ts';
