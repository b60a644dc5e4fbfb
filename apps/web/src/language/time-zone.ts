import { useSyncExternalStore } from 'react';

const visitorTimeZone = new Intl.DateTimeFormat().resolvedOptions().timeZone;

/** Such as Asia/Seoul. A server does not know it, and takes UTC. */
export function useTimeZone(): string {
  return useSyncExternalStore(
    () => () => {},
    () => visitorTimeZone,
    () => 'UTC',
  );
}
