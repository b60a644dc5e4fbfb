import { sqlState } from './database.ts';

const BUGS = [TypeError, RangeError, SyntaxError, ReferenceError];

/** Bad data, a broken constraint, bad SQL. */
const QUERY_BUG = /^(22|23|42)/;

/**
 * Whether an error from a store call may pass by itself. The drivers report outages in dozens of
 * ways and mostly as plain Errors, so this names what is not one.
 */
export function isOutage(error: unknown): boolean {
  return !BUGS.some((bug) => error instanceof bug) && !QUERY_BUG.test(sqlState(error) ?? '');
}
