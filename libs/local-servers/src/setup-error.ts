/** A fault of the machine's set-up. Its message says what to do, so it is shown without a stack. */
export class SetupError extends Error {}
