import { useDrawing } from '../drawing/drawn.ts';

export const visitorTimeZone = new Intl.DateTimeFormat().resolvedOptions().timeZone;

/** Until the page is hydrated, the zone that the server drew it in. */
export function useTimeZone(): string {
  return useDrawing()?.viewer.timeZone ?? visitorTimeZone;
}
