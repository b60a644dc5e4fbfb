export * from './contents.ts';
export * from './format.ts';
export * from './later-erasures.ts';
export * from './migrate-database.ts';
export * from './open-backup.ts';
export * from './restore-backup.ts';
export * from './write-backup.ts';
