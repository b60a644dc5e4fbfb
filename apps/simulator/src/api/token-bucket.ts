/** Starts full. By default it holds a second's worth of calls, and at least two. */
export class TokenBucket {
  private tokens: number;
  private filledAtMs: number;

  constructor(
    private readonly now: () => number,
    private readonly perSecond: number,
    private readonly burst = Math.max(2, perSecond),
  ) {
    this.tokens = burst;
    this.filledAtMs = now();
  }

  take(): boolean {
    const nowMs = this.now();
    const earned = (Math.max(0, nowMs - this.filledAtMs) * this.perSecond) / 1000;
    this.tokens = Math.min(this.burst, this.tokens + earned);
    this.filledAtMs = nowMs;
    if (this.tokens < 1) return false;
    this.tokens--;
    return true;
  }
}
