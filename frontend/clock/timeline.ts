/** One instant, on the timeline and by the device's time of day. */
export interface Anchor {
  at: number;
  wall: number;
}

const JITTER_MS = 100;
const WORTH_ASKING_MS = 2000;
const LATE_EVENT_MS = 2000;

/**
 * Steady integer milliseconds that go on through sleep and reloads.
 *
 * `performance.now()` stops while most devices sleep, and `Date.now()` can be set. So the first is followed, and what
 * the second gains on it counts only if the page was out of view. A gain in view is kept as `doubt`, for a person to
 * judge: a laptop can sleep without telling the page.
 */
export class Timeline {
  doubt = 0;
  /** Called when the time of day has moved against the timeline, which spoils a stored anchor. */
  onJump = () => {};
  private doubtedAt = 0;
  private skew = Date.now() - performance.now();
  private offset = this.skew;
  private away = false;

  continueFrom(anchor: Anchor): void {
    this.offset = anchor.at + Math.max(0, Date.now() - anchor.wall) - performance.now();
  }

  now(): number {
    const steady = performance.now();
    const gain = Date.now() - steady - this.skew;
    this.skew += gain;
    if (this.away && gain > JITTER_MS) {
      this.offset += gain;
    } else if (!this.away && Math.abs(gain) > WORTH_ASKING_MS) {
      this.doubt = Math.max(0, this.doubt + gain);
      this.doubtedAt = steady;
    }
    if (Math.abs(gain) > JITTER_MS) this.onJump();
    return Math.round(steady + this.offset);
  }

  anchor(): Anchor {
    return { at: this.now(), wall: Date.now() };
  }

  setAway(away: boolean): void {
    this.now();
    // Some systems report a sleep only after waking, when a timer has already seen the jump.
    if (!away && performance.now() - this.doubtedAt < LATE_EVENT_MS) this.countDoubt();
    this.away = away;
  }

  countDoubt(): void {
    this.offset += this.doubt;
    this.doubt = 0;
  }
}
