/** Makes a signal run the `exit` listeners, which delete unfinished files. A supervisor sees to that itself. */
export function exitOnSignal(): void {
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP'])
    if (process.listenerCount(signal) === 0) process.once(signal, () => process.exit(1));
}
