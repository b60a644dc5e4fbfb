/** EX_CONFIG: tells a supervisor that starting the process again will not help. */
export const FATAL_EXIT_CODE = 78;

/** A fault that only the operator can fix. Its message says how, and holds no secret. */
export class FatalError extends Error {
  override name = 'FatalError';
}
