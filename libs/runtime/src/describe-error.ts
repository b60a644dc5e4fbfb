import { getSystemErrorMap } from 'node:util';

/** The drivers' messages that name their own options and commands, and what they mean. */
const DRIVER_MESSAGES: [RegExp, string][] = [
  [
    /^(Stream isn't writeable|Connection is closed|Reached the max retries|Command aborted).*/,
    'there is no connection to Redis',
  ],
  [/^(Socket timeout\. Expecting data|Command timed out).*/, 'Redis does not answer'],
  [/^MISCONF Errors writing to the AOF file/, 'Redis cannot write to its disk'],
  [/ script: \w+, on @user_script.*/, ''],
  [/^OOM command not allowed.*/, 'Redis is out of memory'],
  [/\bWRONGPASS .*|^password authentication failed.*/, 'the user name or password is refused'],
  [/\bNOAUTH .*|^SASL: .*client password must be.*/, 'a password is needed'],
  [
    /^Connection terminated.*|^Client has encountered a conn.*/,
    'there is no connection to Postgres',
  ],
];

interface SystemError extends NodeJS.ErrnoException {
  dest?: string;
  hostname?: string;
  address?: string;
  port?: number;
}

/** An error in words for the operator. */
export function describeError(error: unknown): string {
  if (error instanceof AggregateError) return describeError(error.errors[0]);
  if (!(error instanceof Error)) return String(error);
  return (
    describeSystemError(error) ??
    DRIVER_MESSAGES.reduce((text, [theirs, ours]) => text.replace(theirs, ours), error.message)
  );
}

/** As a shell would put it: `site.backup: No such file or directory`. */
function describeSystemError(error: SystemError): string | undefined {
  const [, reason] = (error.syscall && getSystemErrorMap().get(error.errno ?? 0)) || [];
  if (!reason) return undefined;
  const { dest, path, hostname, address, port } = error;
  const subject = dest ?? path ?? hostname ?? (port ? `${address}:${port}` : address);
  return `${subject ? `${subject}: ` : ''}${reason[0]?.toUpperCase()}${reason.slice(1)}`;
}
