import { useEffect, useReducer } from 'react';
import { useDrawing } from '../drawing/drawn.ts';

/** The Date header has whole seconds and takes time to arrive, so a smaller gap is noise. */
const NOISE_MS = 3000;

let offsetMs = 0;

export function noteServerTime(sentAt: number): void {
  if (Number.isNaN(sentAt)) return;
  const gapMs = sentAt - Date.now();
  offsetMs = Math.abs(gapMs) > NOISE_MS ? gapMs : 0;
}

/** Cooldowns and ages are on the server's clock, and a visitor's can be far off. */
export function serverNow(): number {
  return Date.now() + offsetMs;
}

/** The server's time, rendering again at each interval. */
export function useServerNow(intervalMs: number): number {
  const [, tick] = useReducer((ticks: number) => ticks + 1, 0);
  useEffect(() => {
    const timer = setInterval(tick, intervalMs);
    return () => clearInterval(timer);
  }, [intervalMs]);
  return useDrawing()?.drawnAt ?? serverNow();
}
